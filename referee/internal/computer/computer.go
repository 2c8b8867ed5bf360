// Package computer owns the searches: the computer's turns, hints and reviews.
package computer

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
	"mancalabot/referee/internal/games"
	"mancalabot/referee/internal/steps"
)

// maxThinking bounds the computer's turns that wait in this process. The rest stay due.
const maxThinking = 256

// Service runs searches.
type Service struct {
	steps   *steps.Runner
	games   *games.Service
	pool    *pool
	reports reports

	mu      sync.Mutex
	pending map[turn]bool // the turns that this process has taken up
}

// New returns the service.
func New(runner *steps.Runner, games *games.Service) *Service {
	return &Service{steps: runner, games: games, pool: newPool(), pending: map[turn]bool{}}
}

type turn struct {
	match match.ID
	ply   int
}

// TakeTurn claims the computer's turn if it is due, and plays it in the background. A turn that is
// still waiting for the pool when its claim runs out comes here again, and only renews the claim.
func (s *Service) TakeTurn(ctx context.Context, id match.ID, group *sync.WaitGroup) error {
	m, claimed, err := s.steps.IfDue(ctx, id, match.Match.ClaimTurn)
	if !claimed {
		return err
	}
	key := turn{id, m.Ply()}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending[key] || len(s.pending) >= maxThinking {
		return nil
	}
	s.pending[key] = true
	group.Go(func() {
		if err := s.think(ctx, m); err != nil && ctx.Err() == nil {
			s.steps.Log.Warn("the computer could not move; it will try again", "match", id, "err", err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.pending, key)
	})
	return nil
}

func (s *Service) think(ctx context.Context, m match.Match) (err error) {
	defer steps.RecoverAs(&err)
	var pits []int
	err = s.pool.turn(ctx, m.Level, func(limit time.Duration) (err error) {
		pits, err = engine.TurnWithin(ctx, m.Game.Game, m.Level, rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Ply()))), limit)
		return err
	})
	if err != nil {
		return err
	}
	_, err = s.steps.Update(ctx, m.ID, func(latest match.Match, now time.Time) (match.Match, error) { return latest.Reply(m.Ply(), pits, now) })
	if _, overtaken := errors.AsType[match.Refusal](err); overtaken { // by a resignation, or another process
		return nil
	}
	return err
}
