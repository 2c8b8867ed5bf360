package commands

import (
	"regexp"
	"strings"
	"testing"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/notation"
	"mancalabot/mancala"
)

func TestARecordReadsBackInAnyLanguage(t *testing.T) {
	starts := []mancala.Position{mancala.FairStarts(mancala.Kalah)[0], mt.Must(mancala.Start(mancala.Simple, 4, 7))}
	for _, rules := range mancala.AllRules() {
		pits, seeds, _ := rules.Board()
		starts = append(starts, mt.Must(mancala.Start(rules, pits, seeds)))
	}
	labels := regexp.MustCompile(`\*\*.*\*\*|None yet`)
	for _, start := range starts {
		game := mt.Setup{Start: start}.Random(1)
		for _, m := range append(game[:3:3], game[len(game)-1]) {
			_, body, _ := strings.Cut(sendable(t, recordMessage(english, m)), "\n")
			if m.Ply() >= longGame && !strings.Contains(body, "`"+notation.Numbered(m.Game.Game)+"`") {
				t.Errorf("the moves are not numbered in %s", body)
			}
			for _, label := range []string{"**Ходы, парами**", "手順", "a posição", "\u200fالنقلات"} {
				text := "4 たね · 6 [oware 6x4] カラハ\n" + labels.ReplaceAllString(body, label)
				for _, text := range []string{text, strings.NewReplacer("`", "", "*", "", "\n", "\r\n").Replace(text)} {
					r := notation.Split(text)
					rules := mt.Must(mancala.ParseRules(r.Rules))
					from, err := mancala.Start(rules, r.Pits, r.Seeds)
					if r.Start != "" {
						from, err = mancala.Parse(rules, r.Start)
					}
					if err != nil || from != start {
						t.Fatalf("%s\nstarts from %v (%v), want %v", text, from, err, start)
					}
					if got, _, err := r.Play(from); err != nil || got.Moves() != m.Game.Moves() {
						t.Fatalf("%s\nreads as %s (%v)", text, got.Moves(), err)
					}
				}
			}
		}
	}
}

func TestARecordGivesPairsAndRefusesThemAltered(t *testing.T) {
	start := mt.Must(mancala.Start(mancala.Togyzkumalak, 9, 9))
	text := sendable(t, recordMessage(english, mt.Setup{Start: start}.Playing("796")))
	if !strings.Contains(text, "`796`\n**Moves, as pairs of pits**\n`1. 76 98 2. 66`\n") {
		t.Errorf("got %s", text)
	}
	if _, _, err := notation.Split(strings.Replace(text, "2. 66", "2. 67", 1)).Play(start); err == nil || !strings.Contains(err.Error(), "move 2") {
		t.Errorf("got %v, want move 2 refused", err)
	}
}

func TestARecordTooLongToNumberAttachesTheNumbers(t *testing.T) {
	// Oware goes on and on if neither side captures.
	start := mt.Must(mancala.Start(mancala.Oware, 6, 4))
	var prolong func(mancala.Game) (mancala.Game, bool)
	prolong = func(game mancala.Game) (mancala.Game, bool) {
		for _, pit := range game.Position().Legal() {
			if next, move, _ := game.Play(pit); move.Captured == 0 && move.End == mancala.NotEnded {
				if next.Len() == 700 {
					return next, true
				}
				if long, found := prolong(next); found {
					return long, true
				}
			}
		}
		return game, false
	}
	game, _ := prolong(mancala.NewGame(start))
	msg := recordMessage(english, mt.Setup{Start: start}.Playing(game.Moves()))
	if len(msg.Files) != 1 || string(msg.Files[0].Data) != notation.Numbered(game)+"\n" {
		t.Errorf("got %d files after %d moves, want the numbered moves", len(msg.Files), game.Len())
	}
	if got, _, err := notation.Split(sendable(t, msg)).Play(start); err != nil || got.Moves() != game.Moves() {
		t.Errorf("the record reads as %s (%v)", got.Moves(), err)
	}
}
