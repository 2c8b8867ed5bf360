// Package due owns the loop for work that falls due. All of it follows from the stored records, so a restart loses none.
package due

import (
	"context"
	"errors"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
	"mancalabot/referee/internal/computer"
	"mancalabot/referee/internal/months"
	"mancalabot/referee/internal/players"
	"mancalabot/referee/internal/servers"
	"mancalabot/referee/internal/steps"
	"mancalabot/referee/internal/tournaments"
)

const (
	// maxWorkers bounds the matches that are attended to at once.
	maxWorkers = 32
	// lookTime bounds a look at the store.
	lookTime = 15 * time.Second
	// creditAhead is given in advance to a match whose shard is down, so that it is not rewritten and redrawn more often.
	creditAhead = time.Minute
	// The first look for abandoned servers leaves time to hear that the bot has been invited back.
	firstPurge, purgeEvery = 5 * time.Minute, time.Hour
)

// Outbox does what a match or a tournament owes its channel.
type Outbox interface {
	// Deliver does what is due for a match, if anything.
	Deliver(ctx context.Context, id match.ID) error
	// DeliverCard does what is due for a tournament, if anything.
	DeliverCard(ctx context.Context, id match.ID) error
	// Waiting lists matches to be delivered, though the store does not have them as due.
	Waiting() []match.ID
}

// Loop does the work. Set its exported fields, and call Run once.
type Loop struct {
	Steps       *steps.Runner
	Computer    *computer.Service
	Players     *players.Service
	Servers     *servers.Service
	Months      *months.Service
	Tournaments *tournaments.Service
	Outbox      Outbox

	workers sync.WaitGroup
	reports chan report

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

// Run does the work that falls due, until ctx ends.
func (l *Loop) Run(ctx context.Context) {
	l.reports, l.busy, l.purgeAt = make(chan report, maxWorkers), map[match.ID]bool{}, l.Steps.Now().Add(firstPurge)
	defer l.workers.Wait()
	ticker := l.Steps.Clock.NewTicker(steps.Poll)
	defer ticker.Stop()
	for {
		next, err := l.look(ctx)
		if err != nil && !l.troubled && ctx.Err() == nil {
			l.Steps.Log.Error("the database cannot be used; clocks stand still until it can", "err", err)
		} else if err == nil && l.troubled {
			l.Steps.Log.Info("the database can be used again")
		}
		l.troubled = err != nil

		reports := l.reports
		if l.Steps.Uptime.InCrowd() { // a backlog gets one round a tick, and leaves the processor to moves
			reports = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-l.Steps.Wake:
		case <-next:
		case <-ticker.Chan():
			for _, id := range l.failed {
				delete(l.busy, id)
			}
			l.failed = nil
			for _, id := range l.Outbox.Waiting() {
				l.start(ctx, id, l.attend)
			}
		case done := <-reports:
			l.finish(ctx, done)
		}
		for range len(l.reports) { // a look reads many matches, so one serves all the workers that are free
			l.finish(ctx, <-l.reports)
		}
	}
}

func (l *Loop) finish(ctx context.Context, done report) {
	if done.err == nil {
		delete(l.busy, done.id)
	} else if l.failed = append(l.failed, done.id); ctx.Err() == nil {
		l.Steps.Log.Warn("due work failed", "match", done.id, "err", done.err)
	}
}

// look starts the work that is due, and returns a signal for any that will be before the next poll.
func (l *Loop) look(ctx context.Context) (<-chan time.Time, error) {
	asking, cancel := context.WithTimeout(ctx, lookTime)
	defer cancel()
	if online, err := l.Steps.Uptime.Pulse(asking); !online {
		return nil, err
	}
	now := l.Steps.Now()
	if !now.Before(l.purgeAt) {
		l.purgeAt = now.Add(purgeEvery)
		l.workers.Go(func() {
			if err := l.Servers.Purge(ctx); err != nil && ctx.Err() == nil {
				l.Steps.Log.Warn("cannot erase the data of servers that removed the bot; will try again", "err", err)
			}
			if err := l.Months.CountAll(ctx); err != nil && ctx.Err() == nil {
				l.Steps.Log.Warn("cannot count earlier games into their months; will try again", "err", err)
			}
		})
	}
	due, err := l.Steps.Store.Due(asking, now.Add(steps.Poll), maxWorkers+1)
	for _, a := range due {
		if a.At.After(now) {
			return l.Steps.Clock.After(a.At.Sub(now)), nil
		}
		if a.Tournament {
			l.start(ctx, a.Match, l.attendTournament)
		} else {
			l.start(ctx, a.Match, l.attend)
		}
	}
	return nil, err
}

// start has a worker attend to a match or a tournament, which never share an id, if one is free and none is at it.
func (l *Loop) start(ctx context.Context, id match.ID, attend func(context.Context, match.ID) error) {
	if !l.busy[id] && len(l.busy) < maxWorkers {
		l.busy[id] = true
		l.workers.Go(func() { l.reports <- report{id, attend(ctx, id)} })
	}
}

// attend does what is due for one match. A clock that has run out is seen to by any update.
func (l *Loop) attend(ctx context.Context, id match.ID) (err error) {
	defer steps.RecoverAs(&err)
	m, err := steps.Retry(func() (match.Match, error) { return l.keepUp(ctx, id) })
	if err == nil && !m.Spent(l.Steps.Now()) {
		if err = l.Computer.TakeTurn(ctx, id, &l.workers); err == nil {
			err = l.Outbox.Deliver(ctx, id)
		}
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, match.ErrUnknownGame) { // another process has erased it
		return nil
	}
	return err
}

// attendTournament does what is due for one tournament. A card that has lapsed is seen to by any update.
func (l *Loop) attendTournament(ctx context.Context, id match.ID) (err error) {
	defer steps.RecoverAs(&err)
	if err = l.Tournaments.Advance(ctx, id); err == nil {
		err = l.Outbox.DeliverCard(ctx, id)
	}
	if errors.Is(err, tournament.ErrUnknown) { // erased
		return nil
	}
	return err
}

// keepUp erases a spent match, or stores and shows a deadline that an outage has put back.
func (l *Loop) keepUp(ctx context.Context, id match.ID) (match.Match, error) {
	stored, err := l.Steps.Store.Match(ctx, id)
	if err != nil {
		return stored, err
	}
	if stored.Spent(l.Steps.Now()) {
		return stored, l.Players.EraseSpent(ctx, stored)
	}
	down, err := l.Steps.Uptime.Downtime(ctx, stored)
	m, now := stored.Credit(down), l.Steps.Now()
	if err != nil || m.Deadline.Equal(stored.Deadline) {
		return m, err
	}
	// Until the new deadline is stored, every look would find due a warning or a timeout that no longer is.
	inTheWay := !stored.Deadline.After(now) || !stored.DueAt().After(now) && m.DueAt().After(now)
	if l.Steps.Uptime.CutOff(stored) { // the deadline moves with every look
		if !inTheWay {
			return m, nil
		}
		m = stored.Credit(down + match.Downtime(creditAhead.Milliseconds()))
	}
	// A crowd puts every deadline back by seconds, which is not worth an edit to a board that has hours left.
	if m.Deadline.Sub(stored.Deadline) >= stored.Deadline.Sub(now)/100 {
		m = m.Restyled()
	} else if !inTheWay {
		return m, nil
	}
	return l.Steps.Commit(ctx, stored, m)
}
