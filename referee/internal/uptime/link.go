package uptime

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/replica"
)

// link is the state of the gateway connection, which can die some time before the bot notices.
// The tracker's lock guards it.
type link struct {
	aliveSince func(ctx context.Context, shard int, t time.Time) error

	// silentSince is when a dead connection last worked, and down is the stored total of downtime when that was noticed.
	silentSince time.Time
	down        match.Downtime
}

// WatchLink sets the function that ConfirmDeadline calls. It must return nil only once it knows that the
// shard's connection worked at or after time t.
func (u *Tracker) WatchLink(aliveSince func(ctx context.Context, shard int, t time.Time) error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.link.aliveSince = aliveSince
}

// linkWasSilent is SetOnline(false) for an outage that began some time before it was noticed.
func (u *Tracker) linkWasSilent(since time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.offline, u.wasDown = true, true
	if !u.link.uncredited(u.last) || since.Before(u.link.silentSince) {
		u.link.silentSince, u.link.down = since, u.last.Down
	}
}

// uncredited reports whether there was a silence that has not yet been added to the stored downtime.
func (l link) uncredited(u replica.Uptime) bool { return !l.silentSince.IsZero() && u.Down <= l.down }

// backdated moves the last pulse back to when the connection went silent, so that the silence counts as downtime.
func (u *Tracker) backdated(stored replica.Uptime) replica.Uptime {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.wasDown && u.link.uncredited(stored) && u.link.silentSince.Before(stored.Seen) {
		stored.Seen = u.link.silentSince
	}
	return stored
}

// ConfirmDeadline is called before a match is lost on time. It fails if the connection may have been dead at
// the deadline, because the player may then have made a move that never arrived.
func (u *Tracker) ConfirmDeadline(ctx context.Context, m match.Match) error {
	u.mu.Lock()
	aliveSince, shard := u.link.aliveSince, m.Shard(len(u.shards))
	u.mu.Unlock()
	if aliveSince == nil {
		return nil
	}
	return aliveSince(ctx, shard, m.Deadline)
}
