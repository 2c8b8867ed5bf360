package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
	"mancalabot/referee/internal/search"
)

// maxThinking limits the computer's turns that this process has waiting or running. Further turns stay due in the store.
const maxThinking = 256

// computer runs the engine: for its own turns, and for hints, reviews and retries.
type computer struct {
	*core
	games   *games
	pool    *search.Pool
	hints   *search.Queue[gameKey, engine.Advice]
	reviews *search.Queue[gameKey, engine.Report]
	retries *search.Queue[retryKey, engine.Retry]

	mu       sync.Mutex
	thinking map[turn]bool // the turns that this process has waiting or running
}

type turn struct {
	match match.ID
	stamp int
}

// TakeTurn claims the computer's turn if it is due, and plays it in a goroutine of the group.
// If the claim runs out while the turn still waits for the pool, the next call only renews the claim.
func (c *computer) TakeTurn(ctx context.Context, id match.ID, group *sync.WaitGroup) error {
	m, claimed, err := c.games.IfDue(ctx, id, match.Match.ClaimTurn)
	if !claimed {
		return err
	}
	key := turn{id, m.Stamp()}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.thinking[key] || len(c.thinking) >= maxThinking {
		return nil
	}
	c.thinking[key] = true
	group.Go(func() {
		err := catchPanic(func() error { return c.play(ctx, m) })
		c.warn(ctx, err, "the computer could not move; it will try again", "match", id)
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.thinking, key)
	})
	return nil
}

// play searches for the computer's turn, and commits it.
func (c *computer) play(ctx context.Context, m match.Match) error {
	var pits []int
	err := c.pool.Turn(ctx, m.Level, func(limit time.Duration) (err error) {
		pits, err = engine.TurnWithin(ctx, m.Game.Game, m.Level, rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Ply()))), limit)
		return err
	})
	if err != nil {
		return err
	}
	_, err = c.games.Update(ctx, m.ID, func(latest match.Match, now time.Time) (match.Match, error) {
		return latest.Reply(m.Stamp(), pits, now)
	})
	if _, refused := errors.AsType[match.Refusal](err); refused { // the player resigned, or another process moved first
		return nil
	}
	return err
}

// Hintable returns the game against the computer in which the user may have a hint now, and notes that they have
// had help in it. With id 0, it takes their game in the channel.
func (c *computer) Hintable(ctx context.Context, act match.Act, id match.ID) (m match.Match, err error) {
	if id == 0 {
		m, err = c.games.Seated(ctx, act)
	} else {
		m, err = c.games.Own(ctx, act, id)
	}
	switch {
	case errors.Is(err, match.ErrNoGame):
		return m, match.ErrNothingToHint
	case err != nil:
		return m, err
	case m.Over():
		return m, match.ErrOver
	case !m.Has(match.Computer):
		return m, match.ErrNoHints
	case m.ComputerToMove():
		return m, match.ErrNotYourTurn
	case m.Helped:
		return m, nil
	}
	_, err = c.games.Update(ctx, m.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Over() {
			return m, match.ErrOver
		}
		m.Helped = true
		return m, nil
	})
	return m, err
}
