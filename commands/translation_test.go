package commands

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
	textwidth "golang.org/x/text/width"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// inEveryLanguage runs a check as a subtest for each file of the catalogue.
func inEveryLanguage(t *testing.T, check func(t *testing.T, l view.Look)) {
	for _, l := range words.Languages() {
		t.Run(cmp.Or(string(l), "en"), func(t *testing.T) { check(t, view.Look{Language: l}) })
	}
}

// fileOf names a language's file in an error.
func fileOf(l view.Look) string { return "languages/" + cmp.Or(string(l.Language), "en") + ".toml" }

// isWide reports whether a character is drawn square, as Chinese, Japanese and Korean are.
func isWide(r rune) bool {
	kind := textwidth.LookupRune(r).Kind()
	return (kind == textwidth.EastAsianWide || kind == textwidth.EastAsianFullwidth) && !unicode.Is(unicode.So, r)
}

func TestTranslationsFitDiscordsLimitsWithTheLongestNames(t *testing.T) {
	own := allEmoji()
	var games []match.Match
	for _, rules := range mancala.AllRules() {
		played := mt.Setup{Start: largest(rules).Start, Casual: true}.Random(1)
		games = slices.Concat(games, []match.Match{mt.Setup{Start: largest(rules).Start}.Challenged()}, played[:4], played[len(played)-3:])
	}
	inEveryLanguage(t, func(t *testing.T, l view.Look) {
		l.Own = own
		for _, m := range games {
			m.Seats[0].Name, m.Seats[1].Name = strings.Repeat("`", 32), strings.Repeat("😀", 32)
			sendable(t, matchMessage(l, m))
			sendable(t, matchMessage(l, prefs.Profile{User: mt.Bob, Plain: true}.Apply(m)))
			if m.Over() {
				sendable(t, recordMessage(l, m))
				sendable(t, replayMessage(l, m, m.Ply()))
				page := slices.Repeat([]match.Match{m}, gamesPerPage+1)
				for i := range page {
					page[i].ID += match.ID(i)
				}
				sendable(t, gamesMessage(l, ownGames(mt.Ann), 1, page))
			}
		}
		for _, rules := range mancala.AllRules() {
			sendable(t, rulesMessage(l, rules))
			for i := range words.Lessons(rules) {
				for pit := range 7 {
					sendable(t, mt.Must(lessonButton{rules, i, pit}.show(l)).Message)
				}
			}
		}
	})
}

// longestOf counts a text as Discord does towards a command's limit: in its longest language.
func longestOf(english string, translations map[discordgo.Locale]string) int {
	n := utf8.RuneCountInString(english)
	for _, text := range translations {
		n = max(n, utf8.RuneCountInString(text))
	}
	return n
}

func sizeOf(options []*discordgo.ApplicationCommandOption) (n int) {
	for _, o := range options {
		n += len(o.Name) + longestOf(o.Description, o.DescriptionLocalizations) + sizeOf(o.Options)
		for _, c := range o.Choices {
			n += longestOf(c.Name, c.NameLocalizations) + len(c.Value.(string))
		}
	}
	return n
}

func TestTranslationsTogetherFitACommand(t *testing.T) {
	for _, c := range Definitions() {
		if c.Type == discordgo.UserApplicationCommand {
			continue
		}
		size := len(c.Name) + longestOf(c.Description, *c.DescriptionLocalizations) + sizeOf(c.Options)
		if t.Logf("/%s has %d characters", c.Name, size); size > 8000 {
			t.Errorf("/%s has %d characters of 8000: shorten the longest translations in [command], [option], [clock] and [rules_choice]", c.Name, size)
		}
	}
}

// BenchmarkBoardInALanguage times the one part of a move that depends on the language.
func BenchmarkBoardInALanguage(b *testing.B) {
	m, own := mt.Setup{}.Playing("1166"), allEmoji()
	for _, l := range []words.Language{words.English, "de", "ru", "ja"} {
		b.Run(string(l.Locale()), func(b *testing.B) {
			for b.Loop() {
				matchMessage(view.Look{Language: l, Own: own}, m)
			}
		})
	}
}
