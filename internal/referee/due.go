package referee

import (
	"context"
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
	thinkers := &thinkers{Referee: r, group: &workers, pending: map[turn]bool{}}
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
				workers.Go(func() { reports <- report{a.Match, r.attend(ctx, courier, thinkers, a.Match)} })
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
func (r *Referee) attend(ctx context.Context, courier Courier, thinkers *thinkers, id match.ID) (err error) {
	defer recoverAs(&err)
	if err := thinkers.takeUp(ctx, id); err != nil {
		return err
	}
	return r.runErrands(ctx, courier, id)
}

// recoverAs, when deferred, turns a panic into an error.
func recoverAs(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
	}
}

// ifDue commits a step that reports whether its time has come. Of several processes, one gets true.
func (r *Referee) ifDue(ctx context.Context, id match.ID, take func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error) {
	var taken bool
	m, err := r.update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		if m, taken = take(m, now); !taken {
			return m, errNoChange
		}
		return m, nil
	})
	return m, taken && err == nil, err
}
