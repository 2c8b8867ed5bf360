package demo_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFiveGamesArePlayedFromOnePrivateMessage(t *testing.T) {
	const privateBoard = `article.private:has([value^="play-sow:"])`
	c := config(t)
	p := openTab(t, start(t, c))
	awaitEmoji(p, c.Discord)
	p.click(`document.querySelector("#follow")`)
	p.press("Accept")
	ben := p.idOf("Ben")
	for _, friend := range []string{"Cleo", "Dev"} {
		p.press(friend)
		p.send("mancala challenge", "opponent", ben, "first", "opponent")
		p.press("Ben")
		p.press("Accept")
	}
	p.send("mancala computer", "first", "me", "level", "1")

	p.press("Bot DM") // only here are the games of every place listed
	p.press("Ben")
	p.send("mancala computer", "first", "me", "level", "1")
	p.send("mancala games")
	p.shoot("five-games")
	p.press("Play")
	message := eval[string](p, `document.querySelector(%q).id`, privateBoard)
	for i, opponent := range []string{"Ada", "Cleo", "Dev", "Computer", "Computer"} {
		if i > 0 {
			p.press("Next")
		}
		if heading, _, _ := strings.Cut(p.text("#"+message+" .content"), "\n"); !strings.Contains(heading, opponent) {
			t.Fatalf("game %d should be against %s, but reads %q", i+1, opponent, p.text("#"+message))
		}
		p.noRowWraps()
		p.click(`document.querySelector('#` + message + ` [value^="play-sow:"][value$=":0:6"]')`) // it gives no extra turn
	}
	p.shoot("fifth-move")
	if got := eval[int](p, `document.querySelectorAll("article.private").length`); got != 2 {
		t.Errorf("the list and one board should be all, but there are %d private messages", got)
	}

	const movedOn = `[...document.querySelectorAll(%q)].filter(b => !b.querySelector('[value^="sow:"]').value.includes(":0:")).length`
	p.await(fmt.Sprintf(movedOn+" === 1", board))
	p.press("# mancala")
	p.await(fmt.Sprintf(movedOn+" === 4", board))
	if violations := c.Discord.Violations(); len(violations) > 0 {
		t.Errorf("the bot broke Discord's rules: %q", violations)
	}
}

func TestAModeratorPicksARoleForOpenChallenges(t *testing.T) {
	p := openTab(t, start(t, config(t)))
	p.press("Ada")
	for _, step := range []struct{ role, reply string }{{"@Players", "I ping @Players"}, {"@everyone", "I ping no role"}} {
		p.fill("mancala-admin defaults")
		id := eval[string](p, `[...document.querySelectorAll("[name=role] option")].find(o => o.text === %q).value`, step.role)
		p.send("mancala-admin defaults", "role", id)
		if got := p.text("article:last-child"); !strings.Contains(got, step.reply) {
			t.Errorf("after choosing %s the reply reads %q", step.role, got)
		}
	}
}
