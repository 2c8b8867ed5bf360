package bot

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// skewQuiet is how long a fresh request shows that the stale ones around it are replays.
	skewQuiet = 10 * time.Second
	// skewRecheck is how often Discord is asked the time, as a proxy sends nothing to a bot that is unhealthy.
	skewRecheck = 15 * time.Second
)

var errWrongClock = errors.New("the system clock is more than five minutes from Discord's")

// skewWatch tells a wrong system clock, under which no interaction is taken, from a request that is played back.
type skewWatch struct {
	clock       clockwork.Clock
	log         *slog.Logger
	discordTime func(context.Context) (time.Time, error)
	report      func(wrong bool)

	// fresh and stale hold a signal once Discord's signature has been seen on such a request.
	fresh, stale chan struct{}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func signalled(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// timely notes the timestamp of a request that Discord has signed, and reports whether to take it.
func (w *skewWatch) timely(stamp time.Time) bool {
	ok := w.near(stamp)
	if ok {
		signal(w.fresh)
	} else {
		signal(w.stale)
	}
	return ok
}

func (w *skewWatch) near(t time.Time) bool { return w.clock.Since(t).Abs() <= maxSkew }

func (w *skewWatch) discordAgrees(ctx context.Context) bool {
	now, err := w.discordTime(ctx)
	return err == nil && w.near(now)
}

// run reports each outage and its end, until ctx ends.
func (w *skewWatch) run(ctx context.Context) {
	// Once Discord has vouched for the clock, it is asked first, or a replay could take a quiet bot down again and again.
	vouched := false
	for w.awaitSuspicion(ctx) {
		if vouched && w.discordAgrees(ctx) {
			w.freshWithin(ctx, skewRecheck)
			continue
		}
		w.report(true)
		w.log.Error("interactions are refused for their timestamps, and game clocks stand still: "+
			"set this machine's clock, which must be within five minutes of Discord's", "clock", w.clock.Now().UTC())
		for !w.freshWithin(ctx, skewRecheck) {
			if ctx.Err() != nil {
				return
			}
			if !signalled(w.stale) && w.discordAgrees(ctx) {
				vouched = true
				break
			}
		}
		w.report(false)
		w.log.Info("the system clock agrees with Discord's; play goes on")
	}
}

// awaitSuspicion waits for a stale request that no fresh one follows soon. Before any fresh one, it need not wait.
func (w *skewWatch) awaitSuspicion(ctx context.Context) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-w.stale:
		}
		if !signalled(w.fresh) || !w.freshWithin(ctx, skewQuiet) {
			return ctx.Err() == nil
		}
	}
}

// freshWithin waits for a fresh request. That clears the stale ones before it, and stays signalled for the next.
func (w *skewWatch) freshWithin(ctx context.Context, d time.Duration) bool {
	timer := w.clock.NewTimer(d)
	defer timer.Stop()
	select {
	case <-w.fresh:
		signalled(w.stale)
		signal(w.fresh)
		return true
	case <-timer.Chan():
	case <-ctx.Done():
	}
	return false
}
