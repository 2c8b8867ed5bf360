// Package referee is the front of the layer that changes records: it loads one, takes a step, rates and commits.
// It also does the work that falls due. The subjects behind it are internal, and no promise covers them.
package referee

import (
	"context"
	"log/slog"

	"github.com/jonboulle/clockwork"

	"mancalabot/persistence"
	"mancalabot/referee/internal/challenges"
	"mancalabot/referee/internal/computer"
	"mancalabot/referee/internal/due"
	"mancalabot/referee/internal/games"
	"mancalabot/referee/internal/ladders"
	"mancalabot/referee/internal/leases"
	"mancalabot/referee/internal/months"
	"mancalabot/referee/internal/players"
	"mancalabot/referee/internal/puzzles"
	"mancalabot/referee/internal/servers"
	"mancalabot/referee/internal/steps"
	"mancalabot/referee/internal/tournaments"
	"mancalabot/referee/internal/uptime"
)

// Referee is safe for concurrent use, also by several processes that share a store. Each field serves one subject.
type Referee struct {
	Challenges  *challenges.Service
	Games       *games.Service
	Computer    *computer.Service
	Ladders     *ladders.Service
	Months      *months.Service
	Players     *players.Service
	Puzzles     *puzzles.Service
	Servers     *servers.Service
	Tournaments *tournaments.Service
	Leases      *leases.Service
	Uptime      *uptime.Tracker

	steps *steps.Runner
}

// New returns a referee. Nothing happens by itself until Run is called.
func New(store persistence.Store, clock clockwork.Clock, log *slog.Logger) *Referee {
	runner := steps.New(store, clock, log)
	r := &Referee{
		Games: games.New(runner), Players: players.New(runner), Servers: servers.New(runner), Leases: leases.New(runner),
		Uptime: runner.Uptime, steps: runner,
	}
	r.Challenges = challenges.New(runner, r.Games, r.Servers)
	r.Computer = computer.New(runner, r.Games)
	r.Ladders = ladders.New(runner, r.Servers)
	r.Puzzles = puzzles.New(runner)
	r.Months = months.New(runner)
	r.Tournaments = tournaments.New(runner, r.Servers)
	return r
}

// Run does the work that falls due, until ctx ends.
func (r *Referee) Run(ctx context.Context, outbox due.Outbox) {
	loop := due.Loop{Steps: r.steps, Computer: r.Computer, Players: r.Players, Servers: r.Servers, Months: r.Months, Tournaments: r.Tournaments, Outbox: outbox}
	loop.Run(ctx)
}
