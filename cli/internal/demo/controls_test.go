package demo_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
)

func (p tab) place() string { return p.text(`#places [aria-pressed="true"]`) }

func (p tab) command() string { return eval[string](p, `document.querySelector("#command").value`) }

func TestAPrivateReplyCanBeDismissedForGood(t *testing.T) {
	url := start(t, config(t))
	p := openTab(t, url)
	p.press("Rules")
	rules := p.text(".private")
	p.send("mancala settings")
	p.shoot("dismiss")
	p.press("Dismiss message")
	if got := p.text(".private"); got != rules {
		t.Errorf("the private replies are %q, want only the rules", got)
	}
	p.load(url)
	if got := p.text(".private"); got != rules {
		t.Errorf("after a reload the private replies are %q, want only the rules", got)
	}
}

func TestAMoveFromAnotherBrowserLeavesAFormWithItsSender(t *testing.T) {
	url := start(t, config(t))
	p := openTab(t, url)
	p.press("Accept")
	p.fill("mancala settings", "board", "text")
	openTab(t, url).sow(0)
	p.await(`document.querySelector('[value^="sow:"].style4')`)
	p.press("Send")
	if got := p.text(latest + " .used"); got != "Ben used /mancala settings" {
		t.Fatalf("Ben filled in the form, but %q", got)
	}
	// The page follows the turn again: after a move sent by the form, and on a board in words.
	p.press("Ada")
	p.send("mancala sow", "pit", "1")
	p.await(fmt.Sprintf(`document.querySelectorAll(%q).length === 1`, board)) // the old board loses its buttons later
	if got := p.text(board); p.viewer() != "Ben" || strings.Contains(got, "🔵") {
		t.Errorf("%s acts, at the board %q", p.viewer(), got)
	}
	p.sow(2) // earns no extra turn
	if p.viewer() != "Ada" {
		t.Errorf("%s acts, at the board %q", p.viewer(), p.text(board))
	}
}

func TestAReloadKeepsTheChatThePersonAndFollowTurn(t *testing.T) {
	url := start(t, config(t))
	p := openTab(t, url)
	p.click(`document.querySelector("#follow")`)
	p.press("Direct chat")
	p.press("Ben")
	p.load(url)
	if follow := eval[bool](p, `document.querySelector("#follow").checked`); follow || p.place() != "Direct chat" || p.viewer() != "Ben" {
		t.Errorf("%s acts in %q, and Follow turn is %v", p.viewer(), p.place(), follow)
	}
}

func TestATapOnACommandFillsInTheForm(t *testing.T) {
	p := openTab(t, start(t, config(t)))
	p.send("mancala help")
	p.press("Commands")
	p.click(`[...document.querySelectorAll(".private .mention")].find(e => e.innerText === "/mancala computer")`)
	if got := p.text("#options"); p.command() != "mancala computer" || !strings.Contains(got, "level") {
		t.Fatalf("the form holds %q, with the options %q", p.command(), got)
	}
	p.shoot("mention")
	p.press("Send")
	if got := p.text(latest + " .used"); got != "Ben used /mancala computer" {
		t.Errorf("the reply is headed %q", got)
	}
}

func TestANoticeByDMIsSeenAndLeadsToItsBoard(t *testing.T) {
	clock := &skippingClock{Clock: clockwork.NewRealClock()}
	c := configAt(t, clock)
	p := openTab(t, start(t, c))
	awaitEmoji(p, c.Discord)
	p.press("Bot DM")
	p.press("Ada")
	p.send("mancala settings", "dms", "true")
	p.press("Ben")
	if got := p.text("article"); got != "" {
		t.Errorf("Ben's DM holds %q", got)
	}
	p.press("Direct chat")
	p.send("mancala challenge", "opponent", p.idOf("Ben"), "first", "opponent")
	p.press("Ben")
	clock.skip(31 * time.Second)
	p.press("Accept")
	p.await(`document.querySelector("#places .unread")`)
	p.shoot("dm-unread")
	p.press("Bot DM")
	if got := p.text(latest); p.viewer() != "Ada" || !strings.Contains(got, "accepted") || p.text(".unread") != "" {
		t.Fatalf("%s's DM ends with %q, and %q is unread", p.viewer(), got, p.text(".unread"))
	}
	p.shoot("dm")
	p.click(fmt.Sprintf("document.querySelector(%q)", latest+" a"))
	if p.place() != "Direct chat" {
		t.Fatalf("the link led to %q", p.place())
	}
	p.boardInView("after the link")
	if violations := c.Discord.Violations(); len(violations) > 0 {
		t.Errorf("the bot broke Discord's rules: %q", violations)
	}
}
