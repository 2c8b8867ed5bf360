// Package referee runs matches: it loads one, takes a step, enters any result in the players'
// records and commits it all at once, again if another step came between. It also does the work that falls due.
package referee

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// maxAttempts bounds the retries after conflicts. Each conflict means that someone else got through.
const maxAttempts = 64

// Referee is safe for concurrent use, also by several processes that share a store.
// With a refusal, its methods return the match that the refusal is about, if there is one.
type Referee struct {
	store persistence.Store
	clock clockwork.Clock
	log   *slog.Logger
	wake  chan struct{}
	name  string // sets this process apart from its replicas

	receipts receipts
	pool     *pool
	reports  reports
	uptime   uptime
}

// New returns a referee. Nothing happens by itself until Run is called.
func New(store persistence.Store, clock clockwork.Clock, log *slog.Logger) *Referee {
	return &Referee{store: store, clock: clock, log: log, wake: make(chan struct{}, 1), name: rand.Text(), pool: newPool()}
}

// now is the time as it reads back from a store.
func (r *Referee) now() time.Time { return r.clock.Now().UTC().Truncate(time.Millisecond) }

// Match returns a match as it stands.
func (r *Referee) Match(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.store.Match(ctx, id)
	if errors.Is(err, persistence.ErrDamaged) {
		r.log.Error("a match cannot be read", "match", id, "err", err)
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return m, match.ErrUnknownGame
	} else if err != nil {
		return m, err
	}
	return r.credit(ctx, m)
}

// credit gives a match's clock the time that the bot has been down.
func (r *Referee) credit(ctx context.Context, m match.Match) (match.Match, error) {
	down, err := r.downtime(ctx)
	return m.Credit(down), err
}

// retry runs f again for as long as it loses races.
func retry[T any](f func() (T, error)) (result T, err error) {
	for range maxAttempts {
		if result, err = f(); !errors.Is(err, persistence.ErrConflict) {
			break
		}
	}
	return result, err
}

// step turns a match into the next. It may run more than once.
type step func(m match.Match, now time.Time) (match.Match, error)

// errNoChange lets a step succeed with nothing to commit.
var errNoChange = errors.New("no change")

// update applies a step to a stored match. If the clock has run out, that comes first, so no click can beat it.
func (r *Referee) update(ctx context.Context, id match.ID, take step) (match.Match, error) {
	return retry(func() (match.Match, error) {
		m, err := r.Match(ctx, id)
		if err != nil {
			return m, err
		}
		now := r.now()
		if expired, ok := m.Expire(now); ok {
			if err := r.confirmDeadline(ctx, m); err != nil {
				return m, err
			}
			if m, err = r.commit(ctx, m, expired); err != nil {
				return m, err
			}
		}
		next, err := take(m, now)
		if err == nil {
			next, err = r.commit(ctx, m, next)
		}
		switch {
		case errors.Is(err, errNoChange):
			return m, nil
		case err != nil:
			return m, err
		}
		return next, nil
	})
}

// act applies a step that a user asked for. An interaction that is delivered again succeeds again,
// and changes nothing.
func (r *Referee) act(ctx context.Context, act match.Act, id match.ID, take step) (match.Match, error) {
	return r.update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		switch {
		case m.Guild != act.Guild:
			return m, match.ErrUnknownGame
		case m.LastAct == act.ID:
			return m, errNoChange
		case act.Message != 0 && m.Superseded(act.Message):
			return m, match.ErrOutdated
		}
		next, err := take(m, now)
		if next.Display.Edition != m.Display.Edition && !next.Display.Redraw {
			next = next.AwaitReply(now)
		}
		return next.Acted(act, now), err
	})
}

// commit stores the step from one state of a match to the next, with any other matches that go with it.
func (r *Referee) commit(ctx context.Context, before, m match.Match, others ...match.Match) (match.Match, error) {
	var change persistence.Change
	if m.Result != before.Result {
		var err error
		if m, change.Put.Players, err = r.settle(ctx, m); err != nil {
			return m, fmt.Errorf("settle: %w", err)
		}
	}
	change.Put.Matches = append([]match.Match{m}, others...)
	err := r.store.Commit(ctx, change)
	if r.uptime.saved(err, r.now()); err != nil {
		return m, fmt.Errorf("commit: %w", err)
	}
	m.Revision++
	r.expect(m.DueAt())
	return m, nil
}

// settle enters a result in the players' records. The daily limit is checked here too, as a pair can
// have games open in many channels; reading the records first lets their revisions guard the count.
func (r *Referee) settle(ctx context.Context, m match.Match) (match.Match, []match.Player, error) {
	var records [2]match.Player
	server, err := r.store.Server(ctx, m.Guild)
	if err != nil {
		return m, nil, err
	}
	for side, seat := range m.Seats {
		if records[side], err = r.store.Player(ctx, m.Guild, seat.User); err != nil {
			return m, nil, err
		}
		records[side] = records[side].InSeason(server.Season)
	}
	if m, err = r.limit(ctx, m); err != nil {
		return m, nil, err
	}
	m, records = m.Settle(records)
	return m, slices.DeleteFunc(records[:], func(p match.Player) bool { return !match.IsPerson(p.User) }), nil
}

// limit applies the daily limit on a pair's rated games.
func (r *Referee) limit(ctx context.Context, m match.Match) (match.Match, error) {
	if !m.Rated() {
		return m, nil
	}
	earlier, err := r.store.Meetings(ctx, m.Guild, m.User(mancala.A), m.User(mancala.B))
	return m.Limited(earlier, r.now()), err
}
