package search

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/internal/match"
)

func TestAsksAreLimitedAndPassTheComputersBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, release := NewPool(), make(chan struct{})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var turns, asks atomic.Int32
		search := func(started *atomic.Int32) func(context.Context) error {
			return func(context.Context) error {
				started.Add(1)
				select {
				case <-release:
				case <-ctx.Done():
				}
				return nil
			}
		}
		for range 50 {
			go func() { _ = p.Turn(ctx, match.MaxLevel, func(time.Duration) error { return search(&turns)(ctx) }) }()
		}
		synctest.Wait()
		if n := int(turns.Load()); n != p.maxAsks/asksPerSlot {
			t.Fatalf("%d searches run at once", n)
		}
		for user := range match.UserID(p.maxAsks) {
			go func() { _ = p.Ask(ctx, user, search(&asks)) }()
		}
		synctest.Wait()
		if err := p.Ask(ctx, 0, nil); !errors.Is(err, match.ErrStillThinking) {
			t.Errorf("a user's second ask: %v", err)
		}
		if err := p.Ask(ctx, 99, nil); !errors.Is(err, match.ErrBusy) {
			t.Errorf("an ask past the limit: %v", err)
		}
		release <- struct{}{}
		synctest.Wait()
		if asks.Load() != 1 {
			t.Error("a free slot went to the backlog, not to a waiting user")
		}
	})
}

// crowd has turns arrive together and think for as long as they may, up to the engine's own limit.
func crowd(t *testing.T, p *Pool, level, turns int) (took time.Duration) {
	began := time.Now()
	var group sync.WaitGroup
	for range turns {
		group.Go(func() {
			err := p.Turn(t.Context(), level, func(limit time.Duration) error {
				time.Sleep(min(limit, engineLimit))
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	return time.Since(began)
}

const engineLimit = 750 * time.Millisecond

func TestThinkingShortensAsTheQueueGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool()
		if took := crowd(t, p, match.MaxLevel, 1); took != engineLimit {
			t.Errorf("a lone turn thought for %v", took)
		}
		if took := crowd(t, p, match.MaxLevel, 50); took < time.Second || took > 2400*time.Millisecond {
			t.Errorf("50 turns took %v", took)
		}
	})
}

func TestTurnsAreTakenWhileReviewsFillThePool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool()
		p.slots.TryAcquire(p.size)
		var top sync.WaitGroup
		top.Go(func() {
			if took := crowd(t, p, match.MaxLevel, 50); took > 2400*time.Millisecond {
				t.Errorf("50 turns took %v", took)
			}
		})
		synctest.Wait()
		if took := crowd(t, p, match.MaxLevel-1, 1); took != minThinkTime {
			t.Errorf("a cheap turn took %v", took)
		}
		top.Wait()
	})
}
