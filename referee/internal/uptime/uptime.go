// Package uptime tracks the time during which the bot could not take moves, so that players' clocks get it back.
//
// While the bot is up it writes the time to one stored record every few seconds: the pulse. Each pulse adds any
// outage since the last one to the record's running total of downtime.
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
	wasDown bool // interactions could not arrive at some time since the last pulse
	// saveFailedAt is when a commit last failed, or zero if one has succeeded since. The pulse does not count,
	// because a full disk can refuse moves and still have room for it.
	saveFailedAt time.Time
	link         link
	shards       []shard
	// crowdedUntil is when clocks run again after an overload.
	crowdedUntil time.Time
}

// New returns a tracker, which calls wake when it has a pulse to write.
func New(store persistence.Store, now func() time.Time, wake func()) *Tracker {
	return &Tracker{store: store, now: now, wake: wake}
}

// SetOnline says whether interactions can arrive. While they cannot, clocks stand still.
func (u *Tracker) SetOnline(online bool) {
	u.mu.Lock()
	u.offline, u.wasDown = !online, u.wasDown || !online
	u.mu.Unlock()
	u.wake()
}

// Join is SetOnline(true) for one of several replicas. Its own absence does not count as downtime, because the
// others took the moves. If all of them were down, the gap between pulses shows it.
func (u *Tracker) Join() {
	u.mu.Lock()
	u.offline, u.wasDown = false, false
	u.mu.Unlock()
	u.wake()
}

// retryTime is how long a player needs to learn that a press has failed, and to press again.
const retryTime = 10 * time.Second

// Crowded says that an interaction has been kept waiting or turned away. Clocks stand still until retryTime after the last one.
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

func (u *Tracker) state() (last replica.Uptime, offline, wasDown bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.last, u.offline, u.wasDown || !u.saveFailedAt.IsZero()
}

// Saved takes the result of a commit. After a failure, clocks stand still until a commit succeeds.
// A commit that the store refused by its rules, or that the caller cancelled, is no failure.
func (u *Tracker) Saved(err error, now time.Time) {
	if errors.Is(err, persistence.ErrConflict) || errors.Is(err, persistence.ErrChannelTaken) ||
		errors.As(err, new(persistence.SeatTakenError)) || errors.Is(err, context.Canceled) {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if err != nil {
		u.saveFailedAt = now
	} else if !u.saveFailedAt.IsZero() {
		u.saveFailedAt, u.wasDown = time.Time{}, true
	}
}

func (u *Tracker) saveFailedSince(t time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.saveFailedAt.After(t)
}

// remember keeps the newest record seen. If this process has just written it, the outage so far is accounted for.
func (u *Tracker) remember(stored replica.Uptime, ownPulse bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if stored.Revision >= u.last.Revision {
		u.last = stored
	}
	u.wasDown = u.wasDown && (!ownPulse || u.offline)
}

// Downtime returns the running total of downtime on a match's shard, including an outage that is not stored yet.
func (u *Tracker) Downtime(ctx context.Context, m match.Match) (match.Downtime, error) {
	last, _, wasDown := u.state()
	if last.Silent(u.now()) { // another process may have been up meanwhile
		var err error
		if last, err = u.store.Uptime(ctx); err != nil {
			return 0, err
		}
		u.remember(last, false)
	}
	return u.nextRecord(last, wasDown).For(m), nil
}

// nextRecord returns the record that a pulse would write now.
func (u *Tracker) nextRecord(stored replica.Uptime, wasDown bool) replica.Uptime {
	now := u.now()
	return u.withShards(u.backdated(stored).Pulse(now, wasDown || u.crowdedAfter(stored.Seen)), now)
}

// Pulse writes the pulse if one is due, and reports whether the bot can take moves.
// It commits by itself, so that its success does not hide a failure that Saved was told of.
func (u *Tracker) Pulse(ctx context.Context) (online bool, err error) {
	last, offline, wasDown := u.state()
	every := replica.PulseEvery
	if u.crowdedAfter(last.Seen) {
		every = time.Second // so that other replicas learn of the overload
	}
	if offline || !wasDown && u.now().Sub(last.Seen) < every {
		return !offline, nil
	}
	if last, err = u.store.Uptime(ctx); err != nil {
		return false, err
	}
	next := u.nextRecord(last, wasDown)
	err = u.store.Commit(ctx, persistence.Change{Put: persistence.Records{Uptime: []replica.Uptime{next}}})
	switch {
	case errors.Is(err, persistence.ErrConflict): // another process has just written a pulse
		return true, nil
	case err != nil:
		return false, err
	}
	next.Revision++
	u.remember(next, true)
	return true, nil
}

// Health returns why the bot cannot take moves now, or nil. The message is safe to show on a public health page.
func (u *Tracker) Health(ctx context.Context) error {
	_, offline, _ := u.state()
	if offline || u.shardIsDown() {
		return errors.New("not connected to Discord")
	}
	last, err := u.store.Uptime(ctx)
	switch {
	case err != nil:
		return errors.New("the database cannot be read")
	case last.Silent(u.now()) || u.saveFailedSince(u.now().Add(-time.Minute)):
		return errors.New("the database cannot be written")
	}
	return nil
}
