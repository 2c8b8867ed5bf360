package uptime

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/replica"
)

// link is what is known of a connection that brings interactions, and can die without a sign.
// The tracker's lock guards it.
type link struct {
	aliveSince func(ctx context.Context, shard int, t time.Time) error

	// silentSince is the start of a silence, which is still to be given back while the downtime is no more than down.
	silentSince time.Time
	down        match.Downtime
}

// WatchLink has no clock run out by itself until aliveSince has confirmed that interactions could
// arrive on its shard at or after the deadline.
func (u *Tracker) WatchLink(aliveSince func(ctx context.Context, shard int, t time.Time) error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.link.aliveSince = aliveSince
}

// linkWasSilent is SetOnline(false) for an outage that began some time before it was noticed.
func (u *Tracker) linkWasSilent(since time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.offline, u.away = true, true
	if !u.link.owed(u.last) || since.Before(u.link.silentSince) {
		u.link.silentSince, u.link.down = since, u.last.Down
	}
}

func (l link) owed(u replica.Uptime) bool { return !l.silentSince.IsZero() && u.Down <= l.down }

// backdated takes back the pulses that were left while the link was silent.
func (u *Tracker) backdated(stored replica.Uptime) replica.Uptime {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.away && u.link.owed(stored) && u.link.silentSince.Before(stored.Seen) {
		stored.Seen = u.link.silentSince
	}
	return stored
}

// ConfirmDeadline fails if, with a match's time up, a move might not have got through.
func (u *Tracker) ConfirmDeadline(ctx context.Context, m match.Match) error {
	u.mu.Lock()
	aliveSince, shard := u.link.aliveSince, m.Shard(len(u.shards))
	u.mu.Unlock()
	if aliveSince == nil {
		return nil
	}
	return aliveSince(ctx, shard, m.Deadline)
}
