package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

const (
	// poll is how often the store is asked for work that no commit of this process announced.
	poll = time.Second
	// maxWorkers bounds the matches that are attended to at once.
	maxWorkers = 32
	// maxUnhurried bounds those of them that run errands nobody is watching for. Discord paces these, and a
	// backlog must not keep clocks or the computer waiting.
	maxUnhurried = maxWorkers / 2
)

// loop is the state of [Referee.Run].
type loop struct {
	*Referee
	courier   Courier
	thinkers  *thinkers
	workers   sync.WaitGroup
	reports   chan report
	unhurried *semaphore.Weighted

	// A match whose work failed stays busy until the next tick, so that a broken store is not hammered.
	busy     map[match.ID]bool
	failed   []match.ID
	troubled bool
	purgeAt  time.Time
}

type report struct {
	id  match.ID
	err error
}

// Run does the work that falls due, until ctx ends. All of it follows from the stored records,
// so a restart loses none.
func (r *Referee) Run(ctx context.Context, courier Courier) {
	l := &loop{
		Referee: r, courier: courier, reports: make(chan report, maxWorkers), unhurried: semaphore.NewWeighted(maxUnhurried),
		busy: map[match.ID]bool{}, purgeAt: r.now().Add(firstPurge),
	}
	l.thinkers = &thinkers{Referee: r, group: &l.workers, pending: map[turn]bool{}}
	defer l.workers.Wait()
	ticker := r.clock.NewTicker(poll)
	defer ticker.Stop()
	for {
		next, err := l.look(ctx)
		if err != nil && !l.troubled && ctx.Err() == nil {
			r.log.Error("the database cannot be used; clocks stand still until it can", "err", err)
		} else if err == nil && l.troubled {
			r.log.Info("the database can be used again")
		}
		l.troubled = err != nil

		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		case <-next:
		case <-ticker.Chan():
			for _, id := range l.failed {
				delete(l.busy, id)
			}
			l.failed = nil
			for _, id := range r.receipts.until(r.now().Add(-receiptDelay)) {
				l.start(ctx, id)
			}
		case done := <-l.reports:
			if done.err == nil {
				delete(l.busy, done.id)
			} else if l.failed = append(l.failed, done.id); ctx.Err() == nil {
				r.log.Warn("due work failed", "match", done.id, "err", done.err)
			}
		}
	}
}

// look starts the work that is due, and returns a signal for any that will be before the next poll.
func (l *loop) look(ctx context.Context) (<-chan time.Time, error) {
	asking, cancel := context.WithTimeout(ctx, errandTime)
	defer cancel()
	if online, err := l.pulse(asking); !online {
		return nil, err
	}
	now := l.now()
	if !now.Before(l.purgeAt) {
		l.purgeAt = now.Add(purgeEvery)
		l.workers.Go(func() {
			if err := l.purge(ctx); err != nil && ctx.Err() == nil {
				l.log.Warn("cannot erase the data of servers that removed the bot; will try again", "err", err)
			}
		})
	}
	due, err := l.store.Due(asking, now.Add(poll), maxWorkers+1)
	for _, a := range due {
		if a.At.After(now) {
			return l.clock.After(a.At.Sub(now)), nil
		}
		l.start(ctx, a.Match)
	}
	return nil, err
}

// start has a worker attend to a match, if one is free and none is at it.
func (l *loop) start(ctx context.Context, id match.ID) {
	if !l.busy[id] && len(l.busy) < maxWorkers {
		l.busy[id] = true
		l.workers.Go(func() { l.reports <- report{id, l.attend(ctx, id)} })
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

// attend does what is due for one match. A clock that has run out is seen to by any update.
func (l *loop) attend(ctx context.Context, id match.ID) (err error) {
	defer recoverAs(&err)
	m, err := retry(func() (match.Match, error) { return l.keepUp(ctx, id) })
	if err = cmp.Or(err, l.saveReceipt(ctx, id)); err != nil {
		return ignoreErased(err)
	}
	if !m.Spent(l.now()) {
		if err = l.thinkers.takeUp(ctx, id); err == nil {
			err = l.runOrPutOff(ctx, m)
		}
	}
	return ignoreErased(err)
}

// ignoreErased drops the error for a match that has been erased meanwhile.
func ignoreErased(err error) error {
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, match.ErrUnknownGame) {
		return nil
	}
	return err
}

func (l *loop) runOrPutOff(ctx context.Context, m match.Match) error {
	if watched := m.Has(match.Computer) && m.Display.Redraw; !watched {
		if !l.unhurried.TryAcquire(1) {
			_, _, err := l.ifDue(ctx, m.ID, match.Match.PutOffErrands)
			return err
		}
		defer l.unhurried.Release(1)
	}
	return l.runErrands(ctx, l.courier, m.ID)
}

// keepUp erases a spent match, or stores and shows a deadline that an outage has put back.
func (r *Referee) keepUp(ctx context.Context, id match.ID) (match.Match, error) {
	stored, err := r.store.Match(ctx, id)
	if err != nil {
		return stored, err
	}
	if stored.Spent(r.now()) {
		return stored, r.eraseSpent(ctx, stored)
	}
	down, err := r.downtime(ctx)
	m := stored.Credit(down)
	if err != nil || m.Deadline.Equal(stored.Deadline) {
		return m, err
	}
	return r.commit(ctx, stored, m.Restyled())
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
