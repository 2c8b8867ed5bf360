package demo_test

import (
	"strings"
	"testing"
)

func TestASpectatorFindsAndReplaysAFairStartGame(t *testing.T) {
	c := config(t)
	p := openTab(t, start(t, c))
	shows := func(shot, want string) {
		t.Helper()
		if got := p.text(latest); !strings.Contains(got, want) {
			t.Errorf("the %s lacks %q: %q", shot, want, got)
		}
		p.noRowWraps()
		p.shoot(shot)
	}
	p.press("Ada")
	p.send("mancala challenge", "start", "fair")
	shows("fair-card", "Fair start")
	p.press("Ben")
	p.press("Accept")
	shows("fair-board", "Fair start")
	for move := range 2 {
		p.sow(move)
	}
	p.send("mancala record")
	shows("fair-record", "Start")
	p.send("mancala resign")

	p.press("Cleo")
	ada := eval[string](p, `{
		const menu = document.querySelector("#command");
		menu.value = "mancala games";
		menu.dispatchEvent(new Event("change"));
		[...document.querySelectorAll("[name=player] option")].find(o => o.text === "Ada").value;
	}`)
	p.send("mancala games", "player", ada)
	shows("watched-games", "Played by Ada")
	p.press("Replay #1")
	shows("watched-replay", "Post the review")
}
