package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
)

// maxThinking bounds the computer's turns that wait in this process. The rest stay due.
const maxThinking = 256

// admitComputerGame readies a new game against the computer, unless the user has too many.
func (r *Referee) admitComputerGame(ctx context.Context, act match.Act, m match.Match) (match.Match, error) {
	games, err := r.matchesAt(ctx, act, match.Playing)
	if err != nil {
		return m, err
	}
	if len(slices.DeleteFunc(games, func(m match.Match) bool { return !m.Has(match.Computer) })) >= match.MaxComputerGames {
		return m, match.ErrComputerGames
	}
	return r.suit(ctx, m)
}

// thinkers are the computer's turns that this process has taken up.
type thinkers struct {
	*Referee
	group *sync.WaitGroup

	mu      sync.Mutex
	pending map[turn]bool
}

type turn struct {
	match match.ID
	ply   int
}

// takeUp claims the computer's turn if it is due, and plays it in the background. A turn that is
// still waiting for the pool when its claim runs out comes here again, and only renews the claim.
func (t *thinkers) takeUp(ctx context.Context, id match.ID) error {
	m, claimed, err := t.ifDue(ctx, id, match.Match.ClaimTurn)
	if !claimed {
		return err
	}
	key := turn{id, m.Ply()}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pending[key] || len(t.pending) >= maxThinking {
		return nil
	}
	t.pending[key] = true
	t.group.Go(func() {
		if err := t.think(ctx, m); err != nil && ctx.Err() == nil {
			t.log.Warn("the computer could not move; it will try again", "match", id, "err", err)
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.pending, key)
	})
	return nil
}

func (r *Referee) think(ctx context.Context, m match.Match) (err error) {
	defer recoverAs(&err)
	var pits []int
	err = r.pool.turn(ctx, func() (err error) {
		pits, err = engine.Turn(ctx, m.Game.Game, m.Level, rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Ply()))))
		return err
	})
	if err != nil {
		return err
	}
	_, err = r.update(ctx, m.ID, func(latest match.Match, now time.Time) (match.Match, error) { return latest.Reply(m.Ply(), pits, now) })
	if _, overtaken := errors.AsType[match.Refusal](err); overtaken { // by a resignation, or another process
		return nil
	}
	return err
}
