package commands

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"github.com/bwmarrin/discordgo"
	"github.com/nicksnyder/go-i18n/v2/i18n"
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

// keysIn names, for an error, up to four messages that a text was made from, longest first. Their keys start with prefix.
func keysIn(l view.Look, text, prefix string) (keys []string) {
	file := mt.Must(i18n.ParseMessageFileBytes(mt.Must(fs.ReadFile(words.Files, fileOf(l))), fileOf(l), map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal}))
	slices.SortStableFunc(file.Messages, func(a, b *i18n.Message) int { return cmp.Or(len(b.Other)-len(a.Other), cmp.Compare(a.ID, b.ID)) })
	for _, m := range file.Messages {
		for _, form := range []string{m.One, m.Few, m.Many, m.Other} {
			pattern := quotedPlaceholder.ReplaceAllLiteralString(regexp.QuoteMeta(form), ".+")
			if form != "" && strings.HasPrefix(m.ID, prefix) && regexp.MustCompile(pattern).MatchString(text) {
				keys = append(keys, m.ID)
				break
			}
		}
	}
	return keys[:min(len(keys), 4)]
}

var quotedPlaceholder = regexp.MustCompile(`\\\{\\\{\\\.\w+\\\}\\\}`)

func TestAnErrorCanNameTheMessagesInAText(t *testing.T) {
	l := view.Look{Language: "ru"}
	row := l.Text("button.rematch") + "\n" + l.Say("button.pit_seeds", words.Args{Pit: 1, Count: 2})
	mt.Same(t, "keys", keysIn(l, row, "button."), []string{"button.pit_seeds", "button.rematch"})
}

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
			sendableIn(t, l, matchMessage(l, m))
			sendableIn(t, l, matchMessage(l, prefs.Profile{User: mt.Bob, Plain: true}.Apply(m)))
			if m.Over() {
				sendableIn(t, l, recordMessage(l, m))
				sendableIn(t, l, replayMessage(l, m, m.Ply()))
				page := slices.Repeat([]match.Match{m}, gamesPerPage+1)
				for i := range page {
					page[i].ID += match.ID(i)
				}
				sendableIn(t, l, gamesMessage(l, ownGames(mt.Ann), 1, page))
			}
		}
		for _, rules := range mancala.AllRules() {
			sendableIn(t, l, rulesMessage(l, rules))
			for i := range words.Lessons(rules) {
				for pit := range 7 {
					sendableIn(t, l, mt.Must(lessonButton{rules, i, pit}.show(l)).Message)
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
