package referee

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"mancalabot/internal/match"
)

const (
	// poll is how often the store is asked for work that no commit of this process announced.
	poll = time.Second
	// maxWorkers bounds the matches that are attended to at once.
	maxWorkers = 32
)

// Run does the work that falls due, until ctx ends. All of it follows from the stored matches,
// so a restart loses none.
func (r *Referee) Run(ctx context.Context, courier Courier) {
	var workers sync.WaitGroup
	defer workers.Wait()
	ticker := r.clock.NewTicker(poll)
	defer ticker.Stop()

	// A match whose work failed stays busy until the next tick, so that a broken store is not hammered.
	busy, failed := map[match.ID]bool{}, []match.ID(nil)
	type report struct {
		id  match.ID
		err error
	}
	reports := make(chan report, maxWorkers)
	for {
		now := r.now()
		due, err := r.store.Due(ctx, now.Add(poll), maxWorkers+1)
		if err != nil && ctx.Err() == nil {
			r.log.Warn("cannot look for due work", "err", err)
		}
		var next <-chan time.Time
		for _, a := range due {
			if a.At.After(now) {
				next = r.clock.After(a.At.Sub(now))
				break
			}
			if !busy[a.Match] && len(busy) < maxWorkers {
				busy[a.Match] = true
				workers.Go(func() { reports <- report{a.Match, r.attend(ctx, courier, a.Match)} })
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		case <-next:
		case <-ticker.Chan():
			for _, id := range failed {
				delete(busy, id)
			}
			failed = nil
		case done := <-reports:
			if done.err == nil {
				delete(busy, done.id)
			} else if failed = append(failed, done.id); ctx.Err() == nil {
				r.log.Warn("due work failed", "match", done.id, "err", done.err)
			}
		}
	}
}

// expect wakes the loop if work falls due before it would next look.
func (r *Referee) expect(due time.Time) {
	if due.IsZero() || due.Sub(r.now()) > poll {
		return
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// attend does what is due for one match.
func (r *Referee) attend(ctx context.Context, courier Courier, id match.ID) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
		}
	}()
	if err := r.runErrands(ctx, courier, id); !errors.Is(err, match.ErrUnknownGame) {
		return err
	}
	return errors.New("the match is listed as due but cannot be read")
}
