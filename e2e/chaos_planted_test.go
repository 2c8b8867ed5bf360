package e2e

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// faultyStore has a bug planted in it, which takes the place of the commit of a game between people.
type faultyStore struct {
	persistence.Store
	bug func(ctx context.Context, s persistence.Store, m match.Match, change persistence.Change) error
}

func (s *faultyStore) Commit(ctx context.Context, change persistence.Change) error {
	if put := change.Put.Matches; len(put) == 1 && !put[0].Has(match.Computer) {
		return s.bug(ctx, s.Store, put[0], change)
	}
	return s.Store.Commit(ctx, change)
}

// opened reports whether a game of six pits has had one move, which passed the turn.
func opened(m match.Match) bool {
	return m.Ply() == 1 && m.Position().Turn() != kalah.Turn() && m.Position().Pits() == kalah.Pits()
}

func loseAMove(ctx context.Context, s persistence.Store, m match.Match, change persistence.Change) error {
	if opened(m) {
		return nil
	}
	return s.Commit(ctx, change)
}

// doubleAMove plays the same pit again. Its conflict makes the referee read that back, and show it.
func doubleAMove(ctx context.Context, s persistence.Store, m match.Match, change persistence.Change) error {
	if !opened(m) {
		return s.Commit(ctx, change)
	}
	twice, err := m.Sow(m.Mover(), int(m.Game.Moves()[0]-'0'), m.Changed)
	if err != nil {
		return err
	}
	change.Put.Matches = []match.Match{twice}
	return cmp.Or(s.Commit(ctx, change), persistence.ErrConflict)
}

// doubleAResult shows on no board, so only the audit can find it.
func doubleAResult(ctx context.Context, s persistence.Store, m match.Match, change persistence.Change) error {
	for i, p := range change.Put.Players {
		if side, _ := m.SideOf(p.User); m.Over() {
			change.Put.Players[i].Tally = p.Tally.Add(m.Outcome(side))
		}
	}
	return s.Commit(ctx, change)
}

func TestTheFaultTestsFindAPlantedBug(t *testing.T) {
	for want, store := range map[string]*faultyStore{
		"a move was lost":         {bug: loseAMove},
		"a move was doubled":      {bug: doubleAMove},
		"but their games come to": {bug: doubleAResult},
	} {
		t.Run(want, func(t *testing.T) {
			w := worldOn(t, clockwork.NewRealClock())
			ctx, cancel := context.WithCancel(w.ctx)
			var bot sync.WaitGroup
			w.stop = func() { cancel(); bot.Wait() }
			w.logsIn(func() {
				bot.Go(func() {
					cli.Run(ctx, cli.Env{
						Stdout: &w.log, Stderr: &w.log, Dir: w.dir, Clock: clockwork.NewRealClock(),
						Getenv:    w.getenv,
						WrapStore: func(inner persistence.Store) persistence.Store { store.Store = inner; return store },
					})
				})
			})
			c := newCrowd(w, 1, 30)
			err := c.play(mishap{name: "duplicates on", strike: func() { w.DeliverTwice(true) }})
			if err == nil {
				err = c.audit(store)
			}
			w.printed(fmt.Sprint(err), want)
		})
	}
}
