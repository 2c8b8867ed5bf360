package computer

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"mancalabot/internal/match"
)

func TestAsksAreLimitedAndPassTheComputersBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, release := newPool(), make(chan struct{})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var turns, asks atomic.Int32
		search := func(started *atomic.Int32) func() error {
			return func() error {
				started.Add(1)
				select {
				case <-release:
				case <-ctx.Done():
				}
				return nil
			}
		}
		for range 50 {
			go func() { _ = p.turn(ctx, search(&turns)) }()
		}
		synctest.Wait()
		if n := int(turns.Load()); n != p.maxAsks/asksPerSearch {
			t.Fatalf("%d searches run at once", n)
		}
		for user := range match.UserID(p.maxAsks) {
			go func() { _ = p.ask(ctx, user, search(&asks)) }()
		}
		synctest.Wait()
		if err := p.ask(ctx, 0, nil); !errors.Is(err, match.ErrStillThinking) {
			t.Errorf("a user's second ask: %v", err)
		}
		if err := p.ask(ctx, 99, nil); !errors.Is(err, match.ErrBusy) {
			t.Errorf("an ask past the limit: %v", err)
		}
		release <- struct{}{}
		if synctest.Wait(); asks.Load() != 1 {
			t.Error("a free place went to the backlog, not to a waiting user")
		}
	})
}
