package demo_test

import (
	"strings"
	"testing"
)

// idOf reads a person's id from the switch between them.
func (p tab) idOf(name string) string {
	p.t.Helper()
	return eval[string](p, `[...document.querySelectorAll("#people button")].find(b => b.innerText === %q).value`, name)
}

func (p tab) menu() string {
	p.t.Helper()
	return eval[string](p, `[...document.querySelector("#command").options].map(o => o.value).join("\n")`)
}

func TestTwoPeoplePlayInADirectChat(t *testing.T) {
	c := config(t)
	p := openTab(t, start(t, c))
	p.press("Ada")
	if menu := p.menu(); !strings.Contains(menu, "mancala-admin") {
		t.Errorf("in the channel Ada is offered only %q", menu)
	}
	p.press("Direct chat")
	if menu, posts := p.menu(), p.text("article"); strings.Contains(menu, "mancala-admin") || posts != "" {
		t.Errorf("the chat offers %q and holds %q", menu, posts)
	}
	if !eval[bool](p, `document.documentElement.scrollWidth <= innerWidth && document.querySelector("#places").offsetHeight < 40`) {
		t.Error("the switch does not fit a phone")
	}
	p.send("Challenge to Mancala", "user", p.idOf("Ben"))
	if got := p.text(".used"); got != "Ada used Challenge to Mancala" {
		t.Errorf("the challenge is headed %q", got)
	}
	p.shoot("direct-challenge")
	p.press("Ben")
	if p.menu() != "" {
		t.Errorf("Ben has not added the app, but is offered %q", p.menu())
	}
	p.press("Accept")
	p.sow(0)
	p.press("Restart bot")
	p.sow(0)
	if p.ply() != 2 {
		t.Errorf("after two moves the chat reads %q", p.text("article"))
	}
	p.noRowWraps()
	p.shoot("direct-board")
	p.press("# mancala")
	if got := p.text(".used"); got != "Ada used /mancala challenge" || p.text(board) != "" {
		t.Errorf("the channel reads %q", p.text("article"))
	}
	if violations := c.Discord.Violations(); len(violations) > 0 {
		t.Errorf("the bot broke Discord's rules: %q", violations)
	}
}
