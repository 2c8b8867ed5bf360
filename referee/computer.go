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

// computer runs the engine: for its own turns, for hints and for reviews.
type computer struct {
	*core
	games   *games
	pool    *search.Pool
	reviews reviewCache

	mu       sync.Mutex
	thinking map[turn]bool // the turns that this process has waiting or running
}

type turn struct {
	match match.ID
	ply   int
}

// TakeTurn claims the computer's turn if it is due, and plays it in a goroutine of the group.
// If the claim runs out while the turn still waits for the pool, the next call only renews the claim.
func (c *computer) TakeTurn(ctx context.Context, id match.ID, group *sync.WaitGroup) error {
	m, claimed, err := c.games.IfDue(ctx, id, match.Match.ClaimTurn)
	if !claimed {
		return err
	}
	key := turn{id, m.Ply()}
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
	_, err = c.games.Update(ctx, m.ID, func(latest match.Match, now time.Time) (match.Match, error) { return latest.Reply(m.Ply(), pits, now) })
	if _, refused := errors.AsType[match.Refusal](err); refused { // the player resigned, or another process moved first
		return nil
	}
	return err
}

// Hint finds the user's best move in a game against the computer. With id 0, it takes their game in the channel.
func (c *computer) Hint(ctx context.Context, act match.Act, id match.ID) (m match.Match, advice engine.Advice, err error) {
	if id == 0 {
		m, err = c.games.Seated(ctx, act)
	} else {
		m, err = c.games.Own(ctx, act, id)
	}
	switch {
	case errors.Is(err, match.ErrNoGame):
		return m, advice, match.ErrNothingToHint
	case err != nil:
		return m, advice, err
	case m.Over():
		return m, advice, match.ErrOver
	case !m.Has(match.Computer):
		return m, advice, match.ErrNoHints
	case m.ComputerToMove():
		return m, advice, match.ErrNotYourTurn
	}
	err = c.pool.Ask(ctx, act.User, func(ctx context.Context) (err error) {
		advice, err = engine.Advise(ctx, m.Game.Game)
		return err
	})
	return m, advice, err
}

// Review analyses the finished game with the given id. With id 0, it takes the user's last in the channel.
func (c *computer) Review(ctx context.Context, act match.Act, id match.ID) (m match.Match, report engine.Report, err error) {
	if m, err = c.games.Finished(ctx, act, id); err != nil {
		return m, report, err
	}
	report, cached := c.reviews.get(m.ID)
	if cached {
		return m, report, nil
	}
	err = c.pool.Ask(ctx, act.User, func(ctx context.Context) (err error) {
		if report, cached = c.reviews.get(m.ID); cached { // the opponent's request finished while this one waited
			return nil
		}
		if report, err = engine.Review(ctx, m.Game.Game); err == nil {
			c.reviews.add(m.ID, report)
		}
		return err
	})
	return m, report, err
}

// reviewCache keeps the latest reviews, because both players tend to ask for one. The zero value is ready to use.
type reviewCache struct {
	mu     sync.Mutex
	recent [32]struct {
		match  match.ID
		report engine.Report
	}
	next int
}

func (c *reviewCache) get(id match.ID) (engine.Report, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kept := range c.recent {
		if kept.match == id {
			return kept.report, true
		}
	}
	return engine.Report{}, false
}

func (c *reviewCache) add(id match.ID, report engine.Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent[c.next].match, c.recent[c.next].report = id, report
	c.next = (c.next + 1) % len(c.recent)
}
