package demo_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

func TestAPuzzleIsFailedSolvedAndSharedOnAPhone(t *testing.T) {
	p := openTab(t, start(t, config(t)))
	shows := func(shot, text string) {
		t.Helper()
		if got := p.text(latest); !strings.Contains(got, text) {
			t.Fatalf("want %q in %q", text, got)
		}
		p.noRowWraps()
		eval[bool](p, `document.querySelector(%q).scrollIntoView(); true`, latest)
		p.shoot(shot)
	}
	for style, rules := range map[string]mancala.Rules{"emoji": mancala.Classic, "text": mancala.Kalah} {
		p.send("mancala settings", "board", style)
		p.send("mancala puzzle", "rules", rules.String())
		shows("puzzle-"+style, map[string]string{"emoji": "Blue (you)", "text": "You play Blue"}[style])
		// The date is the board's, as midnight may pass meanwhile.
		id := strings.Split(eval[string](p, `document.querySelector(%q).value`, latest+` [value^="puzzle-sow:"]`), ":")
		daily := mt.Must(puzzle.Daily(rules, mt.Must(time.Parse(time.DateOnly, id[2]))))
		pit := func(step int) int { return daily.Solution().History()[mt.Must(daily.At(step)).Len()].Pit }
		p.click(fmt.Sprintf(`document.querySelector('%s [value^="puzzle-sow:"]:enabled:not([value$=":%d"])')`, latest, pit(0)))
		shows("puzzle-wrong-"+style, "doesn't win")
		p.press("Try again")
		for step := range daily.Steps() {
			if step == 1 {
				shows("puzzle-step-"+style, "That's the move")
			}
			p.click(fmt.Sprintf(`document.querySelector('%s [value$=":%d:%d"]')`, latest, step, pit(step)))
		}
		shows("puzzle-solved-"+style, "Solved")
		if time.Now().UTC().Format(time.DateOnly) == id[2] {
			p.press("Share")
			shows("puzzle-shared-"+style, "solved it in 2 tries")
		}
	}
}
