package uptime

import (
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/replica"
)

// shard is what is known of one of several connections, each of which brings the interactions of some servers.
// The tracker's lock guards it.
type shard struct {
	online bool
	// since is when it was last known to work, while it is offline or falling silent.
	since time.Time
	// Its games are owed lost on top of base, which is their downtime when the loss began.
	// That is noted when the stored record is next at hand.
	lost  time.Duration
	base  match.Downtime
	based bool
}

// SetShard says whether interactions can arrive on one of count shards. While they cannot, the clocks of
// its games stand still. With no shard online, the bot is offline.
func (u *Tracker) SetShard(id, count int, online bool) {
	u.mu.Lock()
	if len(u.shards) != count {
		u.shards = slices.Repeat([]shard{{since: u.now()}}, count)
	}
	s := &u.shards[id]
	if s.online = online; !online {
		u.lose(id, u.now())
	} else if !s.since.IsZero() {
		s.lost, s.since = s.lost+max(0, u.now().Sub(s.since)), time.Time{}
	}
	anyOnline := slices.ContainsFunc(u.shards, func(s shard) bool { return s.online })
	u.mu.Unlock()
	if last, _, away := u.read(); !last.Seen.IsZero() {
		u.pulsed(last, away) // notes the base now, or an outage of every shard would count twice
	}
	u.SetOnline(anyOnline)
}

// ShardWasSilent says that a shard, which is about to go offline, may have lost interactions for some time.
func (u *Tracker) ShardWasSilent(id int, since time.Time) {
	u.mu.Lock()
	several := len(u.shards) > 1
	if several {
		u.lose(id, since)
	}
	u.mu.Unlock()
	if !several {
		u.linkWasSilent(since)
	}
}

// lose begins a shard's outage, unless one has begun. An earlier one is forgotten once it is stored.
func (u *Tracker) lose(id int, since time.Time) {
	s := &u.shards[id]
	if !s.since.IsZero() {
		return
	}
	if s.since = since; s.based && u.last.OnShard(id) >= s.base+match.Downtime(s.lost.Milliseconds()) {
		s.lost, s.based = 0, false
	}
}

// withShards adds to a record what each shard has lost by now. Time that the whole bot lost meanwhile counts once.
func (u *Tracker) withShards(record replica.Uptime, now time.Time) replica.Uptime {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.shards) == 0 {
		return record
	}
	if record = record.Sharded(len(u.shards)); len(u.shards) == 1 {
		return record
	}
	for id := range u.shards {
		s := &u.shards[id]
		lost := s.lost
		if !s.since.IsZero() {
			lost += now.Sub(s.since)
		} else if lost == 0 {
			continue
		}
		if !s.based {
			s.base, s.based = record.OnShard(id), true
		}
		record.ByShard[id] = max(record.ByShard[id], s.base+match.Downtime(lost.Milliseconds())-record.Down)
	}
	return record
}

// CutOff reports whether a match's shard is offline.
func (u *Tracker) CutOff(m match.Match) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return len(u.shards) > 1 && !u.shards[m.Shard(len(u.shards))].online
}

func (u *Tracker) shardIsDown() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.ContainsFunc(u.shards, func(s shard) bool { return !s.online })
}
