package e2e

import (
	"context"
	"sync"
	"sync/atomic"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

// spyStore is the bot's real store, with a way to spoil commits and to wait for them.
type spyStore struct {
	persistence.Store
	inFlight atomic.Int64
	pulsed   atomic.Bool
	profiles atomic.Int64         // reads of one
	listing  atomic.Pointer[gate] // if set, holds up the next search for matches

	mu        sync.Mutex
	before    func(persistence.Change) error
	committed chan struct{} // closed by the next commit
}

func newSpyStore() *spyStore { return &spyStore{committed: make(chan struct{})} }

func (s *spyStore) wrap(inner persistence.Store) persistence.Store {
	s.Store = inner
	return s
}

// beforeCommit has hook see each change to a match, and fail it by returning an error. Nil removes the hook.
func (s *spyStore) beforeCommit(hook func(persistence.Change) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.before = hook
}

func (s *spyStore) Commit(ctx context.Context, change persistence.Change) error {
	s.mu.Lock()
	hook := s.before
	s.mu.Unlock()
	if hook != nil && len(change.Put.Matches) > 0 {
		if err := hook(change); err != nil {
			return err
		}
	}
	defer s.signal()
	err := s.Store.Commit(ctx, change)
	if err == nil && len(change.Put.Uptime) > 0 {
		s.pulsed.Store(true)
	}
	return err
}

func (s *spyStore) Profile(ctx context.Context, user match.UserID) (prefs.Profile, error) {
	s.profiles.Add(1)
	return s.Store.Profile(ctx, user)
}

func (s *spyStore) Matches(ctx context.Context, filter persistence.Filter) ([]match.Match, error) {
	if held := s.listing.Load(); held != nil {
		held.pass()
	}
	return s.Store.Matches(ctx, filter)
}

// count follows the interactions that the bot is working on.
func (s *spyStore) count(change int) {
	s.inFlight.Add(int64(change))
	s.signal()
}

func (s *spyStore) signal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.committed)
	s.committed = make(chan struct{})
}

// await returns once done is true, asking again after each commit and each interaction.
func (s *spyStore) await(ctx context.Context, done func() bool) error {
	for {
		s.mu.Lock()
		next := s.committed
		s.mu.Unlock()
		if done() {
			return nil
		}
		select {
		case <-next:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
