package computer

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
)

const (
	// maxSearches bounds the memory that searches take, however many cores there are.
	maxSearches = 4
	// asksPerSearch keeps the line for hints and reviews short enough that each is ready in time.
	asksPerSearch = 2

	// turnTime is what a turn at the top level has for waiting and thinking together.
	turnTime = 1500 * time.Millisecond
	// overtime is shared by the turns that have used that up, though each gets leastThought.
	overtime, leastThought = 150 * time.Millisecond, 5 * time.Millisecond
)

// pool shares the processor among searches, and leaves a core for replies. It costs nothing while idle.
type pool struct {
	searches *semaphore.Weighted
	// turns lets only as many of the computer's turns into the line as can run, so that someone who is
	// waiting for a hint does not stand behind them all.
	turns *semaphore.Weighted
	// cheap and late are a place each beside the pool: for the lower levels, and for turns that reviews
	// have kept out of it. Both are held only for moments.
	cheap, late *semaphore.Weighted
	places      int64
	inLine      atomic.Int64 // turns at the top level, waiting or thinking

	mu      sync.Mutex
	asking  map[match.UserID]bool
	maxAsks int
}

func newPool() *pool {
	n := min(max(runtime.GOMAXPROCS(0)-1, 1), maxSearches)
	return &pool{
		searches: semaphore.NewWeighted(int64(n)), turns: semaphore.NewWeighted(int64(n)),
		cheap: semaphore.NewWeighted(1), late: semaphore.NewWeighted(1), places: int64(n),
		asking: map[match.UserID]bool{}, maxAsks: asksPerSearch * n,
	}
}

func holding(ctx context.Context, s *semaphore.Weighted, f func() error) error {
	if err := s.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.Release(1)
	return f()
}

// turn runs a search for the computer's move, and tells it how long to think: what is left of its time,
// shared with those in line behind it.
func (p *pool) turn(ctx context.Context, level int, search func(limit time.Duration) error) error {
	if level < match.MaxLevel {
		return holding(ctx, p.cheap, func() error { return search(leastThought) })
	}
	p.inLine.Add(1)
	defer p.inLine.Add(-1)
	deadline, searched := time.Now().Add(turnTime), false
	think := func(places int64) error {
		searched = true
		rounds := (p.inLine.Load() + places - 1) / places
		return search(max(max(time.Until(deadline), overtime)/time.Duration(rounds), leastThought))
	}
	waiting, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := holding(waiting, p.turns, func() error {
		return holding(waiting, p.searches, func() error { return think(p.places) })
	})
	if searched {
		return err
	}
	return holding(ctx, p.late, func() error { return think(1) })
}

// ask runs a search that a user is waiting for, or refuses it at once.
func (p *pool) ask(ctx context.Context, user match.UserID, search func() error) error {
	if err := p.admit(user); err != nil {
		return err
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.asking, user)
	}()
	err := holding(ctx, p.searches, search)
	if err != nil && ctx.Err() != nil {
		return match.ErrBusy
	}
	return err
}

func (p *pool) admit(user match.UserID) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.asking[user]:
		return match.ErrStillThinking
	case len(p.asking) >= p.maxAsks:
		return match.ErrBusy
	}
	p.asking[user] = true
	return nil
}
