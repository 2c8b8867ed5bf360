//go:build generate

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// TestWriteThePresentFormat rewrites the present format's folder in testdata. It is a generator, built only with
// its tag, and has the form of a test because it plays its games through this package's test harness.
func TestWriteThePresentFormat(t *testing.T) {
	w := running(t)
	ada, ben, cy := w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Zoë 🌰")
	lobby := w.NewChannel(w.guild)
	w.private(w.admin(w.NewAdmin("Mod"), lobby, "defaults", fake.Opt("rules", "kalah"), fake.Opt("clock", "3d")))
	w.private(w.command(cy, lobby, "settings", fake.Opt("board", "text"), fake.Opt("notices", false)))

	var presses []storedPress
	keep := func(what string, g *game, u fake.User, label, want string) {
		g.settled()
		buttons := g.board().Buttons()
		i := slices.IndexFunc(buttons, func(b fake.Component) bool { return strings.HasPrefix(b.Label, label) })
		if i < 0 {
			t.Fatalf("%s has no button %q", what, label)
		}
		presses = append(presses, storedPress{what, w.guild.ID, g.channel.ID, g.boardID, u.ID, buttons[i].CustomID, want})
	}
	between := func(a, b fake.User, start mancala.Position) *game {
		return w.gameIn(w.NewChannel(w.guild), a, b, start)
	}

	over := between(ada, ben, kalah)
	over.play(lineTo(kalah, wonBy(mancala.A)))
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah, mancala.Simple, mancala.Avalanche, mancala.Oware} {
		start := opening(rules, 6, 4)
		g, line := between(ada, ben, start), lineTo(start, wonBy(mancala.B))
		g.play(line[:len(line)-1])
		keep("the last move of a game of "+rules.String(), g, g.mover(), line[len(line)-1:], "Ben **wins")
	}

	drawn := between(cy, ben, kalah)
	drawn.play(twoTurnsEach)
	drawn.offersDraw(cy)
	keep("a draw on offer, on a plain board", drawn, ben, "Agree", cy.Name+" is now rated")
	keep("a challenge", w.challenge(lobby, ada, cy, kalah), cy, "Accept", "Pit 6 has 4")

	c := w.NewChannel(w.guild)
	alone := w.follow(w.command(ben, c, "computer", fake.Opt("level", 2), fake.Opt("first", "me")), c, [2]fake.User{ben}, kalah)
	keep("a game against the computer", alone, ben, "1", "Computer is thinking")
	keep("a final board", over, ben, "Rematch", "for a rematch")

	keepButton := func(what string, c fake.Channel, m fake.Message, u fake.User, label, want string) {
		button, _ := m.Button(label)
		presses = append(presses, storedPress{what, w.guild.ID, c.ID, m.ID, u.ID, button.CustomID, want})
	}
	right, wrong := w.answers(mancala.Classic)
	daily := w.private(w.command(ada, lobby, "puzzle"))
	w.tap(ada, daily, wrong)
	solved := w.solve(ada, w.private(w.command(ada, lobby, "puzzle")), right)
	keepButton("a shared puzzle", lobby, w.public(w.click(ada, solved, "Share")), ben, "Try this puzzle", "<t:1772361000:D>")

	contest := w.newContest(3, fake.Opt("start", "fair")).begin()
	board, pair := contest.next()
	first := slices.IndexFunc(pair, func(u fake.User) bool { return strings.Contains(board.Text(), "**Your move,** "+u.Name) })
	keepButton("a tournament's game", contest.channel, board, pair[first], "1", "sowed pit 1")

	eve, flo := w.friends()
	w.private(w.command(eve, w.BotDM(eve), "settings", fake.Opt("dms", true)))
	w.gameIn(w.NewChat(eve, flo), eve, flo, kalah).play(twoTurnsEach)

	abroad, gil := w.NewChannel(w.NewGuild()), w.speaker("Gil", german)
	w.command(gil, abroad, "settings", fake.Opt("language", "ja"), fake.Opt("dms", true))
	w.admin(w.NewAdmin("Mod"), abroad, "defaults", fake.Opt("language", "pt-BR"))
	w.challenge(abroad, gil, w.speaker("Hal", french), kalah).acceptIn(brazilian).play(twoTurnsEach)

	leaver := w.NewUser("Di")
	w.beats(cy, leaver, kalah)
	w.confirm(leaver, w.command(leaver, lobby, "forget"), "Done")
	w.downFor(time.Minute)
	w.pass(time.Second)
	w.stop()

	export, _ := w.tool(0, "export", "", "")
	folder := formatFolder(persistence.Format)
	w.succeeds(os.MkdirAll(folder, 0o750))
	w.succeeds(os.WriteFile(filepath.Join(folder, "export.jsonl"), []byte(export), 0o600))
	w.succeeds(os.WriteFile(filepath.Join(folder, "buttons.json"), append(mt.Must(json.MarshalIndent(presses, "", "  ")), '\n'), 0o600))
	db := mt.Must(bbolt.Open(w.database(), 0, &bbolt.Options{ReadOnly: true}))
	defer db.Close()
	// A copy leaves out the megabyte of room at the end.
	w.succeeds(db.View(func(tx *bbolt.Tx) error { return tx.CopyFile(filepath.Join(folder, "mancala.db"), 0o600) }))
}
