package referee

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

const (
	// pollEvery is how often the loop asks the store for due work, which another process may have saved.
	pollEvery = time.Second
	// pollTimeout limits how long the store may take to answer.
	pollTimeout = 15 * time.Second
	// maxWorkers limits the matches and tournaments that are worked on at once.
	maxWorkers = 32
	// creditAhead is extra time given to a match whose shard is down, so that it is saved and redrawn at most that often.
	creditAhead = time.Minute
	// The first upkeep waits, so that the bot can learn which servers have added it again before it erases any.
	firstUpkeep, upkeepEvery = 5 * time.Minute, time.Hour
)

// deliverer sends to Discord the boards, cards and notices that are due.
type deliverer interface {
	// Deliver sends what is due for a match, if anything.
	Deliver(ctx context.Context, id match.ID) error
	// DeliverCard sends what is due for a tournament, if anything.
	DeliverCard(ctx context.Context, id match.ID) error
	// Waiting lists matches that need a call to Deliver although the store does not list them as due.
	Waiting() []match.ID
}

// loop does the work that falls due. It finds that work in the stored records, so a restart loses none.
type loop struct {
	*core
	referee *Referee
	outbox  deliverer

	workers sync.WaitGroup
	results chan jobResult

	// busy holds the ids that have a worker. No two matches, tournaments or users share an id.
	busy map[match.ID]bool
	// failed holds the ids whose work failed. They stay busy until the next tick, to spare a store that is in trouble.
	failed    []match.ID
	storeDown bool
	upkeepAt  time.Time
}

type jobResult struct {
	id  match.ID
	err error
}

func (l *loop) run(ctx context.Context) {
	defer l.workers.Wait()
	ticker := l.clock.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		nextDue, err := l.poll(ctx)
		if err != nil && !l.storeDown && ctx.Err() == nil {
			l.log.Error("the database cannot be used; clocks stand still until it can", "err", err)
		} else if err == nil && l.storeDown {
			l.log.Info("the database can be used again")
		}
		l.storeDown = err != nil

		results := l.results
		if l.uptime.InCrowd() { // under overload a free worker waits for the next tick, which leaves the processor to moves
			results = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-l.wakeUp:
		case <-nextDue:
		case <-ticker.Chan():
			for _, id := range l.failed {
				delete(l.busy, id)
			}
			l.failed = nil
			for _, id := range l.outbox.Waiting() {
				l.start(ctx, id, l.serveMatch)
			}
		case result := <-results:
			l.finish(ctx, result)
		}
		for range len(l.results) { // a poll is costly, so collect all finished workers before the next
			l.finish(ctx, <-l.results)
		}
	}
}

// poll starts the work that is due. If more falls due before the next tick, it returns a timer for that.
func (l *loop) poll(ctx context.Context) (<-chan time.Time, error) {
	storeCtx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	if online, err := l.uptime.Pulse(storeCtx); !online {
		return nil, err
	}
	now := l.now()
	if !now.Before(l.upkeepAt) {
		l.upkeepAt = now.Add(upkeepEvery)
		l.workers.Go(func() { l.upkeep(ctx) })
	}
	due, err := l.store.Due(storeCtx, now.Add(pollEvery), maxWorkers+1)
	for _, job := range due {
		switch {
		case job.At.After(now):
			return l.clock.After(job.At.Sub(now)), nil
		case job.Erase != 0:
			l.start(ctx, match.ID(job.Erase), func(ctx context.Context, _ match.ID) error {
				if err := l.referee.Players.Forget(ctx, job.Erase); err != nil {
					l.warn(ctx, err, "a user is not yet forgotten; will try again") // the log must not keep their id
					return match.ErrErasing
				}
				return nil
			})
		case job.Tournament:
			l.start(ctx, job.Match, l.serveTournament)
		default:
			l.start(ctx, job.Match, l.serveMatch)
		}
	}
	return nil, err
}

// upkeep does the hourly jobs.
func (l *loop) upkeep(ctx context.Context) {
	err := catchPanic(func() error { return l.referee.Servers.Purge(ctx) })
	l.warn(ctx, err, "cannot erase the data of servers that removed the bot; will try again")
	err = catchPanic(func() error { return l.referee.Months.CountAll(ctx) })
	l.warn(ctx, err, "cannot count earlier games into their months; will try again")
}

// start gives a match or tournament to a worker, unless it has one already or all workers are taken.
func (l *loop) start(ctx context.Context, id match.ID, serve func(context.Context, match.ID) error) {
	if !l.busy[id] && len(l.busy) < maxWorkers {
		l.busy[id] = true
		l.workers.Go(func() { l.results <- jobResult{id, catchPanic(func() error { return serve(ctx, id) })} })
	}
}

func (l *loop) finish(ctx context.Context, result jobResult) {
	if result.err == nil {
		delete(l.busy, result.id)
		return
	}
	l.failed = append(l.failed, result.id)
	l.warn(ctx, ignore(result.err, match.ErrErasing), "due work failed", "match", result.id)
}

// serveMatch does what is due for one match. A timeout needs no call of its own, because every update applies it first.
func (l *loop) serveMatch(ctx context.Context, id match.ID) error {
	erased, err := retry(func() (bool, error) {
		stored, err := l.store.Match(ctx, id)
		switch {
		case err != nil:
			return false, err
		case stored.Spent(l.now()):
			return true, l.referee.Players.EraseSpent(ctx, stored)
		}
		return false, l.saveExtendedDeadline(ctx, stored)
	})
	if err == nil && !erased {
		err = l.referee.Computer.TakeTurn(ctx, id, &l.workers)
	}
	if err == nil && !erased {
		err = l.outbox.Deliver(ctx, id)
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, match.ErrUnknownGame) { // another process has erased it
		return nil
	}
	return err
}

// serveTournament does what is due for one tournament, which may be to erase it.
func (l *loop) serveTournament(ctx context.Context, id match.ID) error {
	err := l.referee.Tournaments.Advance(ctx, id)
	if err == nil {
		err = l.outbox.DeliverCard(ctx, id)
	}
	return ignore(err, tournament.ErrUnknown)
}

// saveExtendedDeadline saves a deadline that downtime has extended, if the loop or the board needs the new one.
func (l *loop) saveExtendedDeadline(ctx context.Context, stored match.Match) error {
	down, err := l.uptime.Downtime(ctx, stored)
	m, now := stored.Credit(down), l.now()
	if err != nil || m.Deadline.Equal(stored.Deadline) {
		return err
	}
	// Until the new deadline is saved, the store would list the old warning or timeout as due at every poll.
	wronglyDue := !stored.Deadline.After(now) || !stored.DueAt().After(now) && m.DueAt().After(now)
	if l.uptime.CutOff(stored) { // the downtime is still growing
		if !wronglyDue {
			return nil
		}
		m = stored.Credit(down + match.Downtime(creditAhead.Milliseconds()))
	}
	// Redraw only if the time left grows by 1% or more. An overload adds seconds to every game, and most have hours left.
	if m.Deadline.Sub(stored.Deadline) >= stored.Deadline.Sub(now)/100 {
		m = m.Restyled()
	} else if !wronglyDue {
		return nil
	}
	_, err = l.referee.Games.save(ctx, stored, m)
	return err
}

// wakeFor wakes the loop if work falls due before its next tick. The zero time means that there is no work.
func (c *core) wakeFor(due time.Time) {
	if !due.IsZero() && due.Sub(c.now()) <= pollEvery {
		c.wake()
	}
}

func (c *core) wake() {
	select {
	case c.wakeUp <- struct{}{}:
	default:
	}
}

// warn logs an error from background work, if there is one and the bot is not shutting down.
func (c *core) warn(ctx context.Context, err error, msg string, attrs ...any) {
	if err != nil && ctx.Err() == nil {
		c.log.Warn(msg, append(attrs, "err", err)...)
	}
}

// catchPanic calls f, and returns a panic as an error, so that one bad record cannot stop the bot.
func catchPanic(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
		}
	}()
	return f()
}
