// Package referee is the layer that changes records. It loads one, applies a step, enters any result in the
// ratings and commits. It also runs the work that falls due, such as timeouts and the computer's turns.
//
// Each file holds one subject. Every change to a record goes through commit.go.
package referee

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
	"mancalabot/persistence"
	"mancalabot/referee/internal/search"
	"mancalabot/referee/internal/uptime"
)

// Referee is safe for concurrent use, also by several processes that share a store. Each field serves one subject.
type Referee struct {
	Challenges  *challenges
	Games       *games
	Computer    *computer
	Ladders     *ladders
	Months      *months
	Players     *players
	Puzzles     *puzzles
	Servers     *servers
	Tournaments *tournaments
	Leases      *leases
	Uptime      *uptime.Tracker

	core *core
	stop context.CancelFunc // ends the searches that are queued
}

// core is what all the subjects share. They embed it, so an exported method here would become public API.
type core struct {
	store  persistence.Store
	clock  clockwork.Clock
	log    *slog.Logger
	uptime *uptime.Tracker
	wakeUp chan struct{} // makes the loop look for due work at once
}

// New returns a referee. Nothing happens by itself until Run is called.
func New(store persistence.Store, clock clockwork.Clock, log *slog.Logger) *Referee {
	c := &core{store: store, clock: clock, log: log, wakeUp: make(chan struct{}, 1)}
	c.uptime = uptime.New(store, c.now, c.wake)
	r := &Referee{Games: &games{c}, Months: &months{c}, Servers: &servers{core: c}, Uptime: c.uptime, core: c}
	r.Challenges = &challenges{c, r.Games, r.Servers}
	life, stop := context.WithCancel(context.Background())
	r.stop = stop
	r.Computer = &computer{
		core: c, games: r.Games, pool: search.NewPool(), thinking: map[turn]bool{},
		hints: search.NewQueue[gameKey, engine.Advice](life), reviews: search.NewQueue[gameKey, engine.Report](life), retries: search.NewQueue[retryKey, engine.Retry](life),
	}
	r.Ladders = &ladders{c, r.Servers}
	r.Leases = &leases{c, rand.Text()}
	r.Puzzles = &puzzles{core: c, slots: semaphore.NewWeighted(puzzleSlots)}
	r.Tournaments = &tournaments{c, r.Games, r.Servers}
	r.Players = &players{c, r.Games, r.Months, r.Tournaments}
	return r
}

// Run does the work that falls due, until ctx ends.
func (r *Referee) Run(ctx context.Context, outbox deliverer) {
	defer r.stop()
	l := loop{
		core: r.core, referee: r, outbox: outbox,
		results: make(chan jobResult, maxWorkers), busy: map[match.ID]bool{}, upkeepAt: r.core.now().Add(firstUpkeep),
	}
	l.run(ctx)
}

// now returns the time in UTC and whole milliseconds, so that it is the same when it is read back from a store.
func (c *core) now() time.Time { return c.clock.Now().UTC().Truncate(time.Millisecond) }
