package e2e

import (
	"flag"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/jonboulle/clockwork"

	"mancalabot/persistence/bolt"
)

var (
	chaosSeed  = flag.Int("chaos.seed", 1, "decides the fault test's games and faults, though not how they interleave")
	chaosGames = flag.Int("chaos.games", defaultGames(), "the number of games in the fault test")
)

// defaultGames allows for the race detector, which slows the bot as well as its players.
func defaultGames() int {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 400
	}
	return 2000
}

func TestFaultsLoseNoMoveDoubleNothingAndLeaveNoGameStuck(t *testing.T) {
	w := worldOn(t, clockwork.NewRealClock())
	db := filepath.Join(w.dir, "chaos.db")
	w.env["MANCALA_DB"] = db
	var kill func()
	start := func() { w.logsIn(func() { _, kill = w.spawn() }) }
	start()

	c := newCrowd(w, *chaosSeed, *chaosGames)
	c.playThrough(
		mishap{name: "duplicates on", strike: func() { w.DeliverTwice(true) }},
		mishap{name: "gateway drop", strike: w.DropConnections},
		mishap{name: "duplicates off", strike: func() { w.DeliverTwice(false) }},
		mishap{name: "kill", strike: func() { kill(); start() }, kills: true, losesAnswers: true},
	)
	kill()
	if w.Stats().Resumes == 0 {
		t.Error("no dropped connection was resumed")
	}

	store, err := bolt.Open(db)
	if err != nil {
		t.Fatal(err)
	}
	w.succeeds(c.audit(store))
	if err := store.Close(); err != nil {
		t.Error(err)
	}
}
