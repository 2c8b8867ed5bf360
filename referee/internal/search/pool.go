// Package search shares the processor among the engine's searches: the computer's turns, hints, reviews and retries.
package search

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
)

const (
	// maxSlots limits the searches that run at once, and so their memory, however many cores there are.
	maxSlots = 4

	// turnTime is how long a turn at the top level has for waiting and thinking together.
	turnTime = 1500 * time.Millisecond
	// overtime is the thinking time that is divided among the queued turns once turnTime has run out.
	overtime = 150 * time.Millisecond
	// minThinkTime is the least that any turn is given.
	minThinkTime = 5 * time.Millisecond
)

// Pool runs the computer's turns in a fixed number of slots, and leaves one core free for replies. It has no goroutines of its own.
type Pool struct {
	size  int64
	slots *semaphore.Weighted
	// Two extra slots run very short searches: one for the lower levels, and one for turns that have used up turnTime.
	lowLevelSlot, overtimeSlot *semaphore.Weighted
	topTurns                   atomic.Int64 // turns at the top level that are waiting or thinking
}

// NewPool returns a pool that is sized for this machine.
func NewPool() *Pool {
	n := min(max(runtime.GOMAXPROCS(0)-1, 1), maxSlots)
	return &Pool{
		size: int64(n), slots: semaphore.NewWeighted(int64(n)),
		lowLevelSlot: semaphore.NewWeighted(1), overtimeSlot: semaphore.NewWeighted(1),
	}
}

// holding waits for the semaphore, and holds it while f runs.
func holding(ctx context.Context, s *semaphore.Weighted, f func() error) error {
	if err := s.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.Release(1)
	return f()
}

// Turn runs a search for the computer's move, and tells it how long it may think. The more turns are queued, the shorter that is.
func (p *Pool) Turn(ctx context.Context, level int, search func(limit time.Duration) error) error {
	if level < match.MaxLevel {
		return holding(ctx, p.lowLevelSlot, func() error { return search(minThinkTime) })
	}
	p.topTurns.Add(1)
	defer p.topTurns.Add(-1)
	deadline, searched := time.Now().Add(turnTime), false
	think := func(slots int64) error {
		searched = true
		rounds := (p.topTurns.Load() + slots - 1) / slots
		return search(max(max(time.Until(deadline), overtime)/time.Duration(rounds), minThinkTime))
	}
	waiting, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := holding(waiting, p.slots, func() error { return think(p.size) })
	if searched {
		return err
	}
	return holding(ctx, p.overtimeSlot, func() error { return think(1) })
}
