package referee

import (
	"context"
	"errors"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// uptime is this process's view of when the bot has been able to take moves.
type uptime struct {
	mu      sync.Mutex
	last    match.Uptime
	offline bool // no interaction can arrive now
	away    bool // none could at some time since the last pulse
	// refusedAt is when the store last failed to save a match, unless it has saved one since. A full disk
	// can refuse moves and still have room for the pulse.
	refusedAt time.Time
	link      link
}

// SetOnline tells the referee whether interactions can arrive. While they cannot, clocks stand still.
func (r *Referee) SetOnline(online bool) {
	r.uptime.mu.Lock()
	r.uptime.offline, r.uptime.away = !online, r.uptime.away || !online
	r.uptime.mu.Unlock()
	r.expect(r.now())
}

// Join is SetOnline for one of several replicas, whose own absence was no outage. If all of them were
// away, the silence says so.
func (r *Referee) Join() {
	r.uptime.mu.Lock()
	r.uptime.offline, r.uptime.away = false, false
	r.uptime.mu.Unlock()
	r.expect(r.now())
}

func (u *uptime) read() (last match.Uptime, offline, away bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.last, u.offline, u.away || !u.refusedAt.IsZero()
}

// saved notes how the commit of a match went.
func (u *uptime) saved(err error, now time.Time) {
	if errors.Is(err, persistence.ErrConflict) || errors.Is(err, context.Canceled) || errors.As(err, new(persistence.SeatTakenError)) {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if err != nil {
		u.refusedAt = now
	} else if !u.refusedAt.IsZero() {
		u.refusedAt, u.away = time.Time{}, true
	}
}

func (u *uptime) refusedSince(t time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.refusedAt.After(t)
}

func (u *uptime) learn(stored match.Uptime, caughtUp bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if stored.Revision >= u.last.Revision {
		u.last = stored
	}
	u.away = u.away && (!caughtUp || u.offline)
}

// downtime returns all the time that the bot has been down, counting an outage that no pulse has ended yet.
//
// Every step asks this first, so one whose time has already run out stops here. Its commit would fail
// through no fault of the store's, and pass for an outage.
func (r *Referee) downtime(ctx context.Context) (match.Downtime, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	last, _, away := r.uptime.read()
	if last.Silent(r.now()) { // another process may have been up meanwhile
		var err error
		if last, err = r.store.Uptime(ctx); err != nil {
			return 0, err
		}
		r.uptime.learn(last, false)
	}
	return r.uptime.backdated(last).Pulse(r.now(), away).Down, nil
}

// pulse records now and then that the bot is up, and reports whether it is.
func (r *Referee) pulse(ctx context.Context) (online bool, err error) {
	last, offline, away := r.uptime.read()
	if offline || !away && r.now().Sub(last.Seen) < match.PulseEvery {
		return !offline, nil
	}
	if last, err = r.store.Uptime(ctx); err != nil {
		return false, err
	}
	next := r.uptime.backdated(last).Pulse(r.now(), away)
	switch err := r.store.Commit(ctx, persistence.Change{Put: persistence.Records{Uptime: []match.Uptime{next}}}); {
	case errors.Is(err, persistence.ErrConflict): // another process has just done so
		return true, nil
	case err != nil:
		return false, err
	}
	next.Revision++
	r.uptime.learn(next, true)
	return true, nil
}

// Health returns why no move could be taken now, in words that give nothing away.
func (r *Referee) Health(ctx context.Context) error {
	if _, offline, _ := r.uptime.read(); offline {
		return errors.New("not connected to Discord")
	}
	switch last, err := r.store.Uptime(ctx); {
	case err != nil:
		return errors.New("the database cannot be read")
	case last.Silent(r.now()) || r.uptime.refusedSince(r.now().Add(-time.Minute)):
		return errors.New("the database cannot be written")
	}
	return nil
}
