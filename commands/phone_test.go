package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// ruler returns a measure of text in pixels. The typeface lacks the wide characters, which are as wide as they are high.
func ruler(size float64) func(string) int {
	face := mt.Must(opentype.NewFace(mt.Must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: size, DPI: 72}))
	return func(text string) int {
		narrow := string(slices.DeleteFunc([]rune(text), isWide))
		return font.MeasureString(face, narrow).Ceil() + int(size*float64(utf8.RuneCountInString(text)-utf8.RuneCountInString(narrow)))
	}
}

// phoneCheck returns a check that a message's rows fit a phone 360 px wide, by the measures of the demo's page.
// Labels there are 14 px. They are measured larger, to allow for a wide typeface.
func phoneCheck(t *testing.T, l view.Look) func(what string, rows []buttonRow) {
	const column, gap, padding, narrowest, textSize = 284, 8, 32, 60, 15.5
	measure, widths, reported := ruler(textSize), map[string]int{}, map[string]bool{}
	return func(what string, rows []buttonRow) {
		t.Helper()
		if len(rows) == 0 || len(rows) > 5 {
			t.Fatalf("%s has %d rows of buttons", what, len(rows))
		}
		for _, r := range rows {
			var labels []string
			total := -gap
			for _, b := range r {
				if widths[b.Label] == 0 {
					widths[b.Label] = max(narrowest, measure(b.Label)+padding)
				}
				labels, total = append(labels, b.Label), total+gap+widths[b.Label]
			}
			if total > column && !reported[fmt.Sprint(labels)] {
				reported[fmt.Sprint(labels)] = true
				t.Errorf("%s: %v: the row %q needs %d px, and a phone has %d (%s)", fileOf(l), keysIn(l, strings.Join(labels, "\n"), "button."), labels, total, column, what)
			}
		}
	}
}

func TestNoRowOfABoardWrapsOnAPhone(t *testing.T) {
	fits := phoneCheck(t, english)
	for _, start := range everyStart() {
		for _, casual := range []bool{false, true} {
			for _, m := range (mt.Setup{Start: start, Casual: casual}).Random(1) {
				for _, l := range []view.Look{{}, {Plain: true}} {
					rows, _ := boardButtons(m, l)
					fits(fmt.Sprint(start.Rules(), m.Position()), rows)
				}
			}
		}
	}
}

func TestAnExerciseHasRoomForTwoRowsBesideItsPits(t *testing.T) {
	fits := phoneCheck(t, english)
	for _, start := range everyStart() {
		for _, l := range []view.Look{{}, {Plain: true}} {
			rows := answerButtons(start, l, func(int) button { return sowButton{} })
			fits(fmt.Sprint(start.Rules(), start), append(rows, nil, nil))
		}
	}
}

func TestTranslationsFitAFullRowOfPitsOnAPhone(t *testing.T) {
	inEveryLanguage(t, func(t *testing.T, l view.Look) {
		fits := phoneCheck(t, l)
		p, m := mt.Must(mancala.Parse(mancala.Kalah, "120,1,1/0/1,1,1/0 a")), mt.Setup{Casual: true}.Playing("")
		for _, l := range []view.Look{l, l.InWords(true)} {
			for _, hint := range []mancala.Move{{}, {ExtraTurn: true}, {Captured: 128}} {
				var full buttonRow
				for range pitsPerRow(l, !m.Rated()) {
					full = append(full, grey(pitLabel(p, 1, hint, l), sowButton{}))
				}
				fits("pits", []buttonRow{full})
			}
		}
	})
}

func TestTranslationsFitEveryOtherRowOnAPhone(t *testing.T) {
	inEveryLanguage(t, func(t *testing.T, l view.Look) {
		fits := phoneCheck(t, l)
		playing, won := mt.Setup{}.Playing("1"), mt.Setup{}.WonBy(mancala.A)
		asked := playing
		asked.Seats[0].AsksTakeBack = true
		open := mt.Must(tournament.New(match.Act{User: mt.Ann}, "", match.Terms{Start: playing.Game.Start()}, mt.Now))
		open.Locale = l.Locale()
		var results []match.Match
		for range gamesPerPage + 1 {
			results = append(results, won)
		}
		for what, msg := range map[string]Message{
			"a list of games":      gamesMessage(l, ownGames(mt.Ann), 1, results),
			"a card":               matchMessage(l, mt.Setup{}.Challenged()),
			"an open card":         matchMessage(l, mt.Setup{Open: true}.Challenged()),
			"a draw offer":         matchMessage(l, mt.Must(playing.OfferDraw(mt.Ann, mt.Now))),
			"unrated 8×8":          matchMessage(l, mt.Setup{Start: largest(mancala.Kalah).Start, Casual: true}.Playing("28513528")),
			"the menu":             moreMenu(l, playing, mt.Ann),
			"help":                 helpMessage(l, mancala.Classic, true),
			"against the computer": matchMessage(l, mt.Must(match.Challenge(match.Act{User: mt.Ann}, match.Terms{Opponent: match.Computer, Level: 1, Start: playing.Game.Start()}, mt.Now))),
			"a replay":             replayMessage(l, won, 1),
			"a game":               matchMessage(l, playing),
			"a finished game":      matchMessage(l, won),
			"a take-back":          matchMessage(l, asked),
			"a tournament":         TournamentCard(open),
			"a review":             {Rows: []buttonRow{labelled(l, "button.replay", "button.retry")}},
			"a puzzle": {Rows: []buttonRow{
				afterMiss(l, cancelButton{}, cancelButton{}), labelled(l, "button.yes_show", "button.try_again"), labelled(l, "button.easier", "button.another"),
			}},
			"leaving":                {Rows: []buttonRow{labelled(l, "button.yes_leave", "button.cancel"), labelled(l, "button.yes_unlist", "button.cancel")}},
			"asking for a take-back": {Rows: []buttonRow{labelled(l, "button.ask_take_back")}},
			"a pager":                {Rows: pager(l, 1, true, func(to int) button { return gamesButton{to} })},
			"resigning":              confirmResign(l, playing),
			"ending a game":          confirmStop(l, playing),
			"a reset":                confirmReset(l, prefs.Server{}),
			"being forgotten":        confirmForget(l),
		} {
			fits(what, msg.Rows)
		}
	})
}

func TestTranslationsFitALeaderboardRowOnAPhone(t *testing.T) {
	inEveryLanguage(t, func(t *testing.T, l view.Look) {
		const column = 250 // inside an embed
		early := standings.Standing{Tally: standings.Tally{Wins: 5, Losses: 2, Draws: 2}}
		veteran := standings.Standing{Tally: standings.Tally{Wins: 999, Losses: 999, Draws: 99}}
		early.Rating.Value, veteran.Rating.Value = 1888, 1888
		name := strings.Repeat("n", 32)
		table := []standings.Row{{User: mt.Ann, Name: name, Rank: 10, Standing: early}, {User: mt.Bob, Name: name, Rank: 11, Standing: veteran}, {User: mt.Cy, Name: name}}
		for line := range strings.SplitSeq(ladderEmbed(l, "", table, "").Description, "\n") {
			size := 14.0
			if strings.HasPrefix(line, "-# ") {
				size = 12
			}
			if width := ruler(size)(strings.NewReplacer("-# ", "", "*", "").Replace(line)); width > column {
				t.Errorf("%s: %v: the line %q needs %d px, and a phone has %d", fileOf(l), keysIn(l, line, "leaderboard."), line, width, column)
			}
		}
	})
}

// labelled returns a row of buttons that only a handler draws.
func labelled(l view.Look, labels ...words.Key) (r buttonRow) {
	for _, label := range labels {
		r = append(r, grey(l.Text(label), cancelButton{}))
	}
	return r
}
