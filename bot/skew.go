package bot

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// skewQuiet is how long to wait for a fresh request after a stale one. If one comes, the clock is right and
	// the stale request was a replay.
	skewQuiet = 10 * time.Second
	// skewRecheck is how often the bot asks Discord for the time while the clock seems wrong. It cannot just wait
	// for a fresh request, because a proxy sends none to a replica that reports itself unhealthy.
	skewRecheck = 15 * time.Second
)

var errWrongClock = errors.New("the system clock is more than five minutes from Discord's")

// skewWatch detects a wrong system clock. A signed request is fresh if its timestamp is within maxSkew of the
// system clock, and stale otherwise. Stale requests are always refused. They may only be replays of old requests,
// but if no fresh ones come the clock is probably wrong, and nobody can play.
type skewWatch struct {
	clock       clockwork.Clock
	log         *slog.Logger
	discordTime func(context.Context) (time.Time, error)
	report      func(wrong bool)

	// fresh and stale each hold a signal once a correctly signed request of that kind has arrived.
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

// timely reports whether a signed request's timestamp is fresh, and passes the result on to run.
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

// run calls report each time the system clock seems to go wrong or come right, until ctx ends.
func (w *skewWatch) run(ctx context.Context) {
	// After Discord has once confirmed that the clock is right, ask Discord before reporting it wrong again.
	// Otherwise someone who replays old requests could keep taking a quiet bot offline.
	confirmed := false
	for w.awaitWrongClock(ctx) {
		if confirmed && w.discordAgrees(ctx) {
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
				confirmed = true
				break
			}
		}
		w.report(false)
		w.log.Info("the system clock agrees with Discord's; play goes on")
	}
}

// awaitWrongClock waits for a sign that the clock is wrong: a stale request with no fresh one within skewQuiet
// after it, or with no fresh one before it. It returns false if ctx ends first.
func (w *skewWatch) awaitWrongClock(ctx context.Context) bool {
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

// freshWithin reports whether a fresh request arrives within d. If one does, it discards the signal of earlier
// stale requests, and leaves the fresh signal set for the next check.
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
