package computer

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
)

const (
	// maxSearches bounds the memory that searches take, however many cores there are.
	maxSearches = 4
	// asksPerSearch keeps the line for hints and reviews short enough that each is ready in time.
	asksPerSearch = 2
)

// pool shares the processor among searches, and leaves a core for replies. It costs nothing while idle.
type pool struct {
	searches *semaphore.Weighted
	// turns lets only as many of the computer's turns into the line as can run, so that someone who is
	// waiting for a hint does not stand behind them all.
	turns *semaphore.Weighted

	mu      sync.Mutex
	asking  map[match.UserID]bool
	maxAsks int
}

func newPool() *pool {
	n := min(max(runtime.GOMAXPROCS(0)-1, 1), maxSearches)
	return &pool{
		searches: semaphore.NewWeighted(int64(n)), turns: semaphore.NewWeighted(int64(n)),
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

// turn runs a search for the computer's move, however long the wait.
func (p *pool) turn(ctx context.Context, search func() error) error {
	return holding(ctx, p.turns, func() error { return holding(ctx, p.searches, search) })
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
