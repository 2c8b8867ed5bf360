package demo_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnePersonPlaysATournamentOfFour(t *testing.T) {
	p := openTab(t, start(t, config(t)))
	const card = `article:has([value^="leave:"])`
	as := func(name string) {
		p.click(fmt.Sprintf(`[...document.querySelectorAll("#people button")].find(b => b.innerText.includes(%q))`, name))
	}
	// Boards and notices arrive unasked and move the page, so a click by position could miss.
	tap := func(selector string) {
		eval[bool](p, `tapClock += 1000; document.querySelector(%q).click(); true`, selector)
		p.settle()
	}
	says := func(text string) { p.await(fmt.Sprintf(`document.body.innerText.includes(%q)`, text)) }
	p.click(`document.querySelector("#follow")`) // or a new game would change who acts
	as("Ada")
	p.send("mancala tournament", "rules", "kalah", "start", "fair")
	for _, name := range []string{"Ben", "Cleo", "Dev"} {
		as(name)
		p.press("Join")
	}
	p.shoot("tournament-card")
	as("Ada")
	p.press("Start")
	for game := range 6 {
		says("your tournament game is ready")
		if game == 3 {
			eval[bool](p, `[...document.querySelectorAll(%q)].at(-1).scrollIntoView(); true`, board)
			p.shoot("tournament-board")
			eval[bool](p, `document.querySelector(%q).scrollIntoView(); true`, card)
			p.shoot("tournament-table")
		}
		// The board's first line names its players, and the later in the alphabet gives up.
		at := eval[string](p, `{
			const board = [...document.querySelectorAll("article")].find(a => a.innerText.includes("game is ready"));
			board.querySelector("[value^='resign:']").value + " " + ["Dev", "Cleo", "Ben"].find(name => board.innerText.includes(name));
		}`)
		resign, loser, _ := strings.Cut(at, " ")
		if game == 0 { // a tournament in which nobody moved has no winner
			id := strings.TrimPrefix(resign, "resign:")
			as(eval[string](p, `document.querySelector("article:has([value='%s'])").innerText.match(/Your move, @?(\w+)/)[1]`, resign))
			tap(fmt.Sprintf("[value^='sow:%s:']:enabled", id))
		}
		as(loser)
		tap(fmt.Sprintf("[value='%s']", resign))
		says("Resign this game?")
		tap("[value^='concede!:']")
		p.await(fmt.Sprintf(`!document.querySelector("[value='%s']")`, resign))
	}
	says("@Ada wins the tournament!")
	p.noRowWraps()
	eval[bool](p, `document.querySelector(%q).scrollIntoView(); true`, latest)
	p.shoot("tournament-end")
}
