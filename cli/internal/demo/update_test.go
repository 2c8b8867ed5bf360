package demo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// The steps share one page and one game, and each leaves that game going but the last.
func TestThePageKeepsUpWithAGame(t *testing.T) {
	c := config(t)
	p := openTab(t, start(t, c))
	awaitEmoji(p, c.Discord)
	p.press("Decline")
	p.send("mancala challenge", "pits", "5", "first", "me", "clock", "1m", "rules", "simple") // without extra turns
	p.press("Ada")
	p.press("Accept")
	p.noRowWraps()
	for _, step := range []struct {
		name string
		run  func(tab)
	}{
		{"the countdown runs", countdownRuns},
		{"a double tap acts once", doubleTapActsOnce},
		{"a move keeps focus and touches only the board", moveKeepsFocus},
		{"the board stays in view", boardStaysInView},
		{"failed polls are retried", failedPollsAreRetried},
		{"the waiting player stays chosen", waitingPlayerStaysChosen},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.run(tab{t, p.ctx}) }) {
			return
		}
	}
}

func (p tab) viewer() string { return p.text(`#people [aria-pressed="true"]`) }

// ply reads the number of moves made from a pit button's id.
func (p tab) ply() int {
	return eval[int](p, `+document.querySelector('[value^="sow:"]').value.split(":")[2]`)
}

func countdownRuns(p tab) {
	clock := fmt.Sprintf("document.querySelector(%q)", board+" time")
	eval[bool](p, `window.realNow = Date.now; true`)
	for _, left := range []int{42, 7} {
		eval[bool](p, `Date.now = () => Date.parse(%s.dateTime) - %d * 1000; true`, clock, left)
		p.await(fmt.Sprintf(`%s.innerText === "in %d seconds"`, clock, left))
	}
	if live := eval[string](p, `Date.now = realNow; %s.ariaLive`, clock); live != "off" {
		p.t.Errorf("the countdown's aria-live is %q, so every tick is read out", live)
	}
}

func doubleTapActsOnce(p tab) {
	before := p.ply()
	at := p.sow(0)
	for _, ms := range []int{200, 450, 900} {
		if !eval[bool](p, `window.firstTap ??= tapClock; tapClock = firstTap + %d;
			document.elementFromPoint(%v, %v).matches("button:enabled")`, ms, at[0], at[1]) {
			p.t.Fatal("the second tap has no button to land on")
		}
		check(p.t, chromedp.Do(p.ctx, chromedp.MouseClickXY(at[0], at[1])))
		p.settle()
		if moves := p.ply() - before; moves != 1 || p.viewer() != "Ada" {
			p.t.Fatalf("with another tap after %d ms, Ben made %d moves and left %s to move", ms, moves, p.viewer())
		}
	}
	if got := p.text("#notice"); !strings.Contains(got, "Ada") {
		p.t.Errorf("the ignored taps are explained by %q", got)
	}
	if p.sow(0); p.ply() != before+2 {
		p.t.Error("Ada cannot move a second later")
	}
}

func moveKeepsFocus(p tab) {
	eval[bool](p, `{
		const board = document.querySelector(%q);
		window.disturbed = [];
		window.watcher = new MutationObserver(changes => disturbed.push(...changes
			.filter(c => !board.contains(c.target) || board.querySelector(".author").contains(c.target) || c.target === board)
			.map(c => c.type + " of " + c.target.textContent)));
		for (const e of document.querySelectorAll("#messages, #notice")) watcher.observe(e, {subtree: true, childList: true, characterData: true});
		board.querySelector("button:enabled").focus();
		true;
	}`, board)
	for range 4 { // far enough for the focused place to hold an empty pit
		before := p.ply()
		eval[bool](p, `tapClock += 1000; true`)
		check(p.t, chromedp.Do(p.ctx, chromedp.KeyEvent("\r")))
		p.settle()
		if p.ply() != before+1 || !eval[bool](p, `document.activeElement.matches('[value^="sow:"]:enabled')`) {
			p.t.Fatalf("Enter at move %d led to move %d, with focus on %q", before, p.ply(), p.text(":focus"))
		}
	}
	if disturbed := eval[[]string](p, `watcher.disconnect(); disturbed`); len(disturbed) > 0 {
		p.t.Errorf("moves also changed %q", disturbed)
	}
}

func boardStaysInView(p tab) {
	// inView reports whether as much of an element is shown as can be.
	inView := func(selector string) bool {
		return eval[bool](p, `{
			const [e, pane] = [%q, "main"].map(s => document.querySelector(s).getBoundingClientRect());
			Math.min(e.bottom, pane.bottom) - Math.max(e.top, pane.top) >= Math.min(e.height, pane.height) - 1;
		}`, selector)
	}
	for range 2 {
		p.press("Rules")
		if !inView(".private .author") {
			p.t.Fatal("a new private reply is out of view")
		}
		p.sow(0)
	}
	for range 2 {
		p.sow(0)
		if p.text(".private") == "" || !inView(board) {
			p.t.Fatalf("at %s's turn the board is out of view, or their old reply is gone", p.viewer())
		}
		if live := eval[string](p, `document.querySelector(".private").ariaLive ?? ""`); live != "off" {
			p.t.Error("an old private reply is read out again")
		}
	}
	p.shoot("old-reply")
}

func failedPollsAreRetried(p tab) {
	before := p.ply()
	// The move is made behind the page's back, so only a poll can bring it.
	const move = `realFetch("act", {method: "POST", body: JSON.stringify({
		place: document.querySelector('#places [aria-pressed="true"]').value,
		user: document.querySelector('#people [aria-pressed="true"]').value,
		message: document.querySelector(%q).id.slice(1),
		button: document.querySelector('[value^="sow:"]:enabled').value,
	})}).then(response => response.ok)`
	eval[bool](p, `window.realFetch = fetch.bind(window); window.fetch = () => Promise.reject(new Error("offline")); `+move, board)
	p.await(`document.querySelector(".failed")`)
	eval[bool](p, `window.fetch = realFetch; true`)
	p.await(fmt.Sprintf(`!document.querySelector(".failed") && document.querySelector('[value*=":%d:"]')`, before+1))
	eval[bool](p, move, board)
	p.await(fmt.Sprintf(`document.querySelector('[value*=":%d:"]')`, before+2))
}

func waitingPlayerStaysChosen(p tab) {
	mover := p.viewer()
	waiting := map[string]string{"Ada": "Ben", "Ben": "Ada"}[mover]
	p.press(waiting)
	p.press("More")
	p.press("Offer draw")
	p.noRowWraps()
	p.shoot("draw-offer")
	p.send("mancala board")
	if p.viewer() != waiting {
		p.t.Fatalf("the page switched to %s, though the turn has not changed", p.viewer())
	}
	p.press("More") // beside a draw offer, the board has no room for Resign
	p.press("Resign")
	p.press("Yes, resign")
	p.await(fmt.Sprintf("document.querySelector(%q)", finished))
	p.press(mover)
	p.send("mancala games")
	if got := p.text(latest); !strings.Contains(got, "Won by resignation") {
		p.t.Errorf("%s resigned, but %s's games are %q", waiting, mover, got)
	}
}
