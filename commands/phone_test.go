package commands

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

// phoneCheck returns a check that a message's rows fit a phone 360 px wide, by the measures of the demo's page.
// Labels there are 14 px. They are measured larger, to allow for a wide typeface.
func phoneCheck(t *testing.T) func(what string, rows []buttonRow) {
	const column, gap, padding, narrowest, textSize = 284, 8, 32, 60, 15.5
	face := mt.Must(opentype.NewFace(mt.Must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: textSize, DPI: 72}))
	widths := map[string]int{}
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
					widths[b.Label] = max(narrowest, font.MeasureString(face, b.Label).Ceil()+padding)
				}
				labels, total = append(labels, b.Label), total+gap+widths[b.Label]
			}
			if total > column {
				t.Fatalf("%s: %q needs %d px of %d", what, labels, total, column)
			}
		}
	}
}

func TestNoRowOfABoardWrapsOnAPhone(t *testing.T) {
	fits := phoneCheck(t)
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
	fits := phoneCheck(t)
	for _, start := range everyStart() {
		for _, l := range []view.Look{{}, {Plain: true}} {
			rows := answerButtons(start, l, func(int) button { return sowButton{} })
			fits(fmt.Sprint(start.Rules(), start), append(rows, nil, nil))
		}
	}
}

func TestAFullRowOfTheLongestPitLabelsFitsAPhone(t *testing.T) {
	fits := phoneCheck(t)
	p, m := mt.Must(mancala.Parse(mancala.Kalah, "120,1,1/0/1,1,1/0 a")), mt.Setup{Casual: true}.Playing("")
	for _, l := range []view.Look{{}, {Plain: true}} {
		for _, hint := range []mancala.Move{{}, {ExtraTurn: true}, {Captured: 128}} {
			var full buttonRow
			for range pitsPerRow(l, !m.Rated()) {
				full = append(full, grey(pitLabel(p, 1, hint, l), sowButton{}))
			}
			fits("pits", []buttonRow{full})
		}
	}
}

func TestNoOtherRowWrapsOnAPhone(t *testing.T) {
	fits := phoneCheck(t)
	playing, won := mt.Setup{}.Playing("1"), mt.Setup{}.WonBy(mancala.A)
	var results []match.Match
	for range gamesPerPage + 1 {
		results = append(results, won)
	}
	for what, msg := range map[string]Message{
		"a list of games":      gamesMessage(english, ownGames(mt.Ann), 1, results),
		"a card":               inUnicode(mt.Setup{}.Challenged()),
		"an open card":         inUnicode(mt.Setup{Open: true}.Challenged()),
		"a draw offer":         inUnicode(mt.Must(playing.OfferDraw(mt.Ann, mt.Now))),
		"unrated 8×8":          inUnicode(mt.Setup{Start: largest(mancala.Kalah).Start, Casual: true}.Playing("28513528")),
		"the menu":             moreMenu(english, playing, mt.Ann),
		"help":                 helpMessage(english, mancala.Classic, true),
		"against the computer": inUnicode(mt.Must(match.Challenge(match.Act{User: mt.Ann}, match.Terms{Opponent: match.Computer, Level: 1, Start: playing.Game.Start()}, mt.Now))),
		"a replay":             replayMessage(english, won, 1),
		"a pager":              {Rows: pager(english, 1, true, func(to int) button { return gamesButton{to} })},
		"resigning":            confirmResign(english, playing),
		"ending a game":        confirmStop(english, playing),
		"a reset":              confirmReset(english, prefs.Server{}),
		"being forgotten":      confirmForget(english),
	} {
		fits(what, msg.Rows)
	}
}

func TestALeaderboardRowFitsAPhone(t *testing.T) {
	const column = 250 // inside an embed
	typeface := mt.Must(opentype.Parse(goregular.TTF))
	early := standings.Standing{Tally: standings.Tally{Wins: 5, Losses: 2, Draws: 2}}
	veteran := standings.Standing{Tally: standings.Tally{Wins: 999, Losses: 999, Draws: 99}}
	early.Rating.Value, veteran.Rating.Value = 1888, 1888
	name := strings.Repeat("n", 32)
	table := []standings.Row{{User: mt.Ann, Name: name, Rank: 10, Standing: early}, {User: mt.Bob, Name: name, Rank: 11, Standing: veteran}, {User: mt.Cy, Name: name}}
	for line := range strings.SplitSeq(ladderEmbed(english, "", table, "").Description, "\n") {
		size := 14.0
		if strings.HasPrefix(line, "-# ") {
			size = 12
		}
		face := mt.Must(opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72}))
		if width := font.MeasureString(face, strings.NewReplacer("-# ", "", "*", "").Replace(line)).Ceil(); width > column {
			t.Errorf("%q needs %d px of %d", line, width, column)
		}
	}
}
