// Package uptime owns the account of when the bot could take moves, so that no clock runs while it could not.
package uptime

import (
	"context"
	"errors"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/replica"
	"mancalabot/persistence"
)

// Tracker is this process's view of when the bot has been able to take moves.
type Tracker struct {
	store persistence.Store
	now   func() time.Time
	wake  func()

	mu      sync.Mutex
	last    replica.Uptime
	offline bool // no interaction can arrive now
	away    bool // none could at some time since the last pulse
	// refusedAt is when the store last failed to save a match, unless it has saved one since. A full disk
	// can refuse moves and still have room for the pulse.
	refusedAt time.Time
	link      link
	shards    []shard
	// crowdedUntil is when the last player who was kept waiting has had time to try again.
	crowdedUntil time.Time
}

// New returns a tracker, which calls wake when it has a pulse to write.
func New(store persistence.Store, now func() time.Time, wake func()) *Tracker {
	return &Tracker{store: store, now: now, wake: wake}
}

// SetOnline says whether interactions can arrive. While they cannot, clocks stand still.
func (u *Tracker) SetOnline(online bool) {
	u.mu.Lock()
	u.offline, u.away = !online, u.away || !online
	u.mu.Unlock()
	u.wake()
}

// Join is SetOnline for one of several replicas, whose own absence was no outage. If all of them were
// away, the silence says so.
func (u *Tracker) Join() {
	u.mu.Lock()
	u.offline, u.away = false, false
	u.mu.Unlock()
	u.wake()
}

// retryTime is what a player needs to learn that a press has failed, and to press again.
const retryTime = 10 * time.Second

// Crowded says that an interaction has been kept waiting or turned away. Clocks stand still until none has been for a while.
func (u *Tracker) Crowded() {
	now := u.now()
	u.mu.Lock()
	begins := now.After(u.crowdedUntil)
	u.crowdedUntil = now.Add(retryTime)
	u.mu.Unlock()
	if begins {
		u.wake()
	}
}

// InCrowd reports whether an interaction has been kept waiting or turned away in the last second.
func (u *Tracker) InCrowd() bool { return u.crowdedAfter(u.now().Add(retryTime - time.Second)) }

func (u *Tracker) crowdedAfter(t time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.crowdedUntil.After(t)
}

func (u *Tracker) read() (last replica.Uptime, offline, away bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.last, u.offline, u.away || !u.refusedAt.IsZero()
}

// Saved notes how the commit of a match went.
func (u *Tracker) Saved(err error, now time.Time) {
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

func (u *Tracker) refusedSince(t time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.refusedAt.After(t)
}

func (u *Tracker) learn(stored replica.Uptime, caughtUp bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if stored.Revision >= u.last.Revision {
		u.last = stored
	}
	u.away = u.away && (!caughtUp || u.offline)
}

// Downtime returns all the time that the bot has been down for a match, counting an outage that no pulse has ended yet.
//
// Every step asks this first, so one whose time has already run out stops here. Its commit would fail
// through no fault of the store's, and pass for an outage.
func (u *Tracker) Downtime(ctx context.Context, m match.Match) (match.Downtime, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	last, _, away := u.read()
	if last.Silent(u.now()) { // another process may have been up meanwhile
		var err error
		if last, err = u.store.Uptime(ctx); err != nil {
			return 0, err
		}
		u.learn(last, false)
	}
	return u.pulsed(last, away).For(m), nil
}

// pulsed returns the record as a pulse would leave it now.
func (u *Tracker) pulsed(stored replica.Uptime, away bool) replica.Uptime {
	now := u.now()
	return u.withShards(u.backdated(stored).Pulse(now, away || u.crowdedAfter(stored.Seen)), now)
}

// Pulse records now and then that the bot is up, and reports whether it is.
func (u *Tracker) Pulse(ctx context.Context) (online bool, err error) {
	last, offline, away := u.read()
	every := replica.PulseEvery
	if u.crowdedAfter(last.Seen) {
		every = time.Second // so that other replicas hear of it
	}
	if offline || !away && u.now().Sub(last.Seen) < every {
		return !offline, nil
	}
	if last, err = u.store.Uptime(ctx); err != nil {
		return false, err
	}
	next := u.pulsed(last, away)
	switch err := u.store.Commit(ctx, persistence.Change{Put: persistence.Records{Uptime: []replica.Uptime{next}}}); {
	case errors.Is(err, persistence.ErrConflict): // another process has just done so
		return true, nil
	case err != nil:
		return false, err
	}
	next.Revision++
	u.learn(next, true)
	return true, nil
}

// Health returns why no move could be taken now, in words that give nothing away.
func (u *Tracker) Health(ctx context.Context) error {
	if _, offline, _ := u.read(); offline || u.shardIsDown() {
		return errors.New("not connected to Discord")
	}
	switch last, err := u.store.Uptime(ctx); {
	case err != nil:
		return errors.New("the database cannot be read")
	case last.Silent(u.now()) || u.refusedSince(u.now().Add(-time.Minute)):
		return errors.New("the database cannot be written")
	}
	return nil
}
