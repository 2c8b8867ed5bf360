// Package steps owns the way that a record changes: load it, take a pure step, enter any result in the players'
// records and commit it all at once, again if another step came between.
package steps

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime/debug"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/awaited"
	"mancalabot/internal/match"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/referee/internal/uptime"
)

// maxAttempts bounds the retries after conflicts. Each conflict means that someone else got through.
const maxAttempts = 64

// Runner is safe for concurrent use, also by several processes that share a store.
type Runner struct {
	Store  persistence.Store
	Clock  clockwork.Clock
	Log    *slog.Logger
	Uptime *uptime.Tracker
	// Wake is signalled when work falls due within [Poll].
	Wake chan struct{}
}

// Poll is how often the store is asked for work that no commit of this process announced.
const Poll = time.Second

// New returns a runner.
func New(store persistence.Store, clock clockwork.Clock, log *slog.Logger) *Runner {
	r := &Runner{Store: store, Clock: clock, Log: log, Wake: make(chan struct{}, 1)}
	r.Uptime = uptime.New(store, r.Now, func() { r.Expect(r.Now()) })
	return r
}

// Now is the time as it reads back from a store.
func (r *Runner) Now() time.Time { return r.Clock.Now().UTC().Truncate(time.Millisecond) }

// Match returns a match as it stands.
func (r *Runner) Match(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.Store.Match(ctx, id)
	if errors.Is(err, persistence.ErrDamaged) {
		r.Log.Error("a match cannot be read", "match", id, "err", err)
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return m, match.ErrUnknownGame
	} else if err != nil {
		return m, err
	}
	return r.Credit(ctx, m)
}

// Credit gives a match's clock the time that the bot has been down.
func (r *Runner) Credit(ctx context.Context, m match.Match) (match.Match, error) {
	down, err := r.Uptime.Downtime(ctx, m)
	return m.Credit(down), err
}

// MatchesAt returns all of the user's matches in the act's guild at some stages.
func (r *Runner) MatchesAt(ctx context.Context, act match.Act, stages ...match.Stage) (all []match.Match, err error) {
	for _, stage := range stages {
		found, err := r.Store.Matches(ctx, persistence.Filter{Guild: act.Guild, User: act.User, Stage: stage, Page: persistence.Page{Limit: math.MaxInt32}})
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// Update applies a step to a stored match. If the clock has run out, that comes first, so no click can beat it.
func (r *Runner) Update(ctx context.Context, id match.ID, take match.Step) (match.Match, error) {
	return Retry(func() (match.Match, error) {
		m, err := r.Match(ctx, id)
		if err != nil {
			return m, err
		}
		now := r.Now()
		if expired, ok := m.Expire(now); ok {
			if err := r.Uptime.ConfirmDeadline(ctx, m); err != nil {
				return m, err
			}
			if m, err = r.Commit(ctx, m, expired); err != nil {
				return m, err
			}
		}
		next, err := take(m, now)
		if err == nil {
			next, err = r.Commit(ctx, m, next)
		}
		switch {
		case errors.Is(err, match.ErrNoChange):
			return m, nil
		case err != nil:
			return m, err
		}
		return next, nil
	})
}

// Act applies a step that a user asked for. An interaction that is delivered again succeeds again,
// and changes nothing.
func (r *Runner) Act(ctx context.Context, act match.Act, id match.ID, take match.Step) (match.Match, error) {
	return r.Update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		switch {
		case !act.Reaches(m):
			return m, match.ErrUnknownGame
		case m.LastAct == act.ID:
			return m, match.ErrNoChange
		case act.Message != 0 && m.Superseded(act.Message):
			return m, match.ErrOutdated
		}
		next, err := take(m, now)
		if next.Display.Edition != m.Display.Edition && !next.Display.Redraw {
			next = next.Outbox().AwaitReply(now)
		}
		return next.Outbox().Acted(act, now), err
	})
}

// IfDue commits a step that reports whether its time has come. Of several processes, one gets true.
func (r *Runner) IfDue(ctx context.Context, id match.ID, take func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error) {
	var taken bool
	m, err := r.Update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		if m, taken = take(m, now); !taken {
			return m, match.ErrNoChange
		}
		return m, nil
	})
	return m, taken && err == nil, err
}

// Commit stores the step from one state of a match to the next, with any other matches that go with it.
func (r *Runner) Commit(ctx context.Context, before, m match.Match, others ...match.Match) (match.Match, error) {
	var change persistence.Change
	if m.Result != before.Result {
		var err error
		if m, change.Put.Players, err = r.settle(ctx, m); err != nil {
			return m, fmt.Errorf("settle: %w", err)
		}
		if change.Put.Scores, err = r.Score(ctx, m); err != nil {
			return m, fmt.Errorf("score: %w", err)
		}
	}
	if before.Stage == match.Playing && m.Over() {
		var err error
		if change.Put.Tournaments, err = r.toldOfEnd(ctx, m, r.Now()); err != nil {
			return m, fmt.Errorf("tell the tournament: %w", err)
		}
	}
	change.Put.Matches = append([]match.Match{m}, others...)
	if err := awaited.Check(ctx); err != nil {
		return m, err
	}
	err := r.Store.Commit(ctx, change)
	if r.Uptime.Saved(err, r.Now()); err != nil {
		return m, fmt.Errorf("commit: %w", err)
	}
	m.Revision++
	r.Expect(m.DueAt())
	for _, t := range change.Put.Tournaments {
		r.Expect(t.DueAt())
	}
	return m, nil
}

// settle enters a result in the players' records. The daily limit is checked here too, as a pair can
// have games open in many channels; reading the records first lets their revisions guard the count.
func (r *Runner) settle(ctx context.Context, m match.Match) (match.Match, []standings.Player, error) {
	var records [2]standings.Player
	server, err := r.Store.Server(ctx, m.Guild)
	if err != nil {
		return m, nil, err
	}
	for side, seat := range m.Seats {
		if records[side], err = r.Store.Player(ctx, m.Guild, seat.User); err != nil {
			return m, nil, err
		}
		records[side] = records[side].InSeason(server.Season)
	}
	if m, err = r.Limit(ctx, m); err != nil {
		return m, nil, err
	}
	m, records = standings.Settle(m, records)
	return m, slices.DeleteFunc(records[:], func(p standings.Player) bool { return !match.IsPerson(p.User) }), nil
}

// Limit applies the daily limit on a pair's rated games.
func (r *Runner) Limit(ctx context.Context, m match.Match) (match.Match, error) {
	if !m.Rated() {
		return m, nil
	}
	earlier, err := r.Store.Meetings(ctx, m.Guild, m.User(mancala.A), m.User(mancala.B))
	return m.Limited(earlier, r.Now()), err
}

// Expect wakes the loop if work falls due before it would next look.
func (r *Runner) Expect(due time.Time) {
	if due.IsZero() || due.Sub(r.Now()) > Poll {
		return
	}
	select {
	case r.Wake <- struct{}{}:
	default:
	}
}

// Retry runs f again for as long as it loses races.
func Retry[T any](f func() (T, error)) (result T, err error) {
	for range maxAttempts {
		if result, err = f(); !errors.Is(err, persistence.ErrConflict) {
			break
		}
	}
	return result, err
}

// Edit reads a record, changes it and, if that made a difference, commits it.
func Edit[R comparable](ctx context.Context, r *Runner, read func() (R, error), change func(*R), put func(R) persistence.Records) (R, error) {
	return Retry(func() (R, error) {
		before, err := read()
		after := before
		if change(&after); err != nil || after == before {
			return after, err
		}
		return after, r.Store.Commit(ctx, persistence.Change{Put: put(after)})
	})
}

// RecoverAs turns a panic into an error, when it is deferred.
func RecoverAs(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
	}
}
