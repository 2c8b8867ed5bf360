package demo_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

// boardInView fails unless both rows, both stores and every pit button are on the screen, without scrolling.
func (p tab) boardInView(when string) {
	p.t.Helper()
	got := eval[struct{ Rows, Hidden, Spare float64 }](p, `{
		const board = [...document.querySelectorAll(%q)].at(-1);
		const rows = [...board.querySelectorAll(".line")].filter(line => line.querySelectorAll("img.emoji").length >= 5);
		const boxes = [rows[0].previousSibling, ...rows, ...board.querySelectorAll('[value^="sow:"]')].map(e => e.getBoundingClientRect());
		const [top, bottom] = [Math.min(...boxes.map(b => b.top)), Math.max(...boxes.map(b => b.bottom))];
		const pane = document.querySelector("main").getBoundingClientRect();
		({Rows: rows.length, Hidden: Math.max(0, pane.top - top) + Math.max(0, bottom - pane.bottom), Spare: pane.height - (bottom - top)});
	}`, board)
	if got.Rows < 2 || got.Hidden >= 1 {
		p.t.Errorf("%s, %.0f px of the board are out of view, with %.0f px to spare:\n%s", when, got.Hidden, got.Spare, p.text(board))
	}
	p.t.Logf("%s: %.0f px to spare", when, got.Spare)
}

// wordiestOpening returns the first moves of a game, chosen so that the last turn is long and ends in a capture,
// or better a tuzdyk, if it can.
func wordiestOpening(start mancala.Position) (best []int) {
	const moves = 7
	most := -1
	var search func(p mancala.Position, pits []int, run int)
	search = func(p mancala.Position, pits []int, run int) {
		for _, pit := range p.Legal() {
			next, move, _ := p.Play(pit)
			if next.Over() {
				continue
			}
			line := append(slices.Clip(pits), pit)
			words := 2*run + min(move.Captured, 1)
			if move.Tuzdyk {
				words++
			}
			if !move.ExtraTurn && (words > most || words == most && len(line) < len(best)) {
				best, most = line, words
			}
			if len(line) < moves && move.ExtraTurn {
				search(next, line, run+1)
			} else if len(line) < moves {
				search(next, line, 0)
			}
		}
	}
	search(start, nil, 0)
	return best
}

func TestBothRowsAndThePitButtonsAreInViewOnAPhone(t *testing.T) {
	c := config(t)
	p := openTab(t, start(t, c))
	awaitEmoji(p, c.Discord)
	if height := eval[int](p, `document.querySelector("main").clientHeight`); height < 500 {
		t.Errorf("the header and the form leave %d of 640 px for messages", height)
	}
	p.press("Decline")
	for _, rules := range mancala.AllRules() {
		p.press("Ben")
		p.send("mancala challenge", "rules", rules.String(), "first", "me", "rated", "false", "start", "standard") // hints make the tallest board
		p.press("Ada")
		p.press("Accept")
		p.boardInView(fmt.Sprintf("as %v starts", rules))
		pits, seeds, _ := rules.Board()
		opening := wordiestOpening(mt.Must(mancala.Start(rules, pits, seeds)))
		for ply, pit := range opening {
			p.sowAt(ply, pit)
			p.boardInView(fmt.Sprintf("in %v after %v", rules, opening[:ply+1]))
		}
		p.shoot("long-turn-" + rules.String())
		p.send("mancala resign")
	}
}

func TestANoticeLeavesTheBoardInView(t *testing.T) {
	for _, follow := range []bool{true, false} {
		t.Run(fmt.Sprint("follow=", follow), func(t *testing.T) {
			clock := &skippingClock{Clock: clockwork.NewRealClock()}
			c := configAt(t, clock)
			p := openTab(t, start(t, c))
			awaitEmoji(p, c.Discord)
			if !follow {
				p.click(`document.querySelector("#follow")`)
			}
			p.press("Rules")
			clock.skip(31 * time.Second)
			p.press("Accept")
			p.await(`document.querySelector("article:last-child:not(.private) a")`)
			p.boardInView("after the notice")
			p.shoot("notice")
		})
	}
}

// The form is open while a reply arrives, and closes afterwards.
func TestTheButtonsOfAReplyAreInViewOnAPhone(t *testing.T) {
	p := openTab(t, start(t, config(t)))
	p.speak("de") // whose lessons are taller than the screen
	for command, buttons := range map[string]string{
		"mancala learn": ".row button", "mancala challenge": ".row button",
		"mancala puzzle": `[value^="puzzle-sow:"]`, // its board and last row of buttons do not fit together
	} {
		p.send(command)
		if hidden := eval[[]string](p, `{
			const pane = document.querySelector("main").getBoundingClientRect();
			[...document.querySelectorAll(%q)]
				.filter(b => b.getBoundingClientRect().bottom > pane.bottom + 1).map(b => b.innerText);
		}`, "article:last-child "+buttons); len(hidden) > 0 {
			t.Errorf("after /%s, the buttons %q are out of view", command, hidden)
		}
	}
}
