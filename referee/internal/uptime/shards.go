package uptime

import (
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/replica"
)

// shard is the state of one of several gateway connections, each of which serves some of the servers.
// The tracker's lock guards it.
type shard struct {
	online bool
	// since is when the shard's present outage began, or zero if there is none.
	since time.Time
	// lost is the length of its ended outages, and base is its total downtime before them, so its total
	// must reach base + lost. The base comes from the stored record, and hasBase says whether it has been read.
	lost    time.Duration
	base    match.Downtime
	hasBase bool
}

// SetShard says whether interactions can arrive on one of count shards. While they cannot, the clocks of
// its games stand still. With no shard online, the bot is offline.
func (u *Tracker) SetShard(id, count int, online bool) {
	u.mu.Lock()
	if len(u.shards) != count {
		u.shards = slices.Repeat([]shard{{since: u.now()}}, count)
	}
	s := &u.shards[id]
	s.online = online
	if !online {
		u.beginOutage(id, u.now())
	} else if !s.since.IsZero() {
		s.lost, s.since = s.lost+max(0, u.now().Sub(s.since)), time.Time{}
	}
	anyOnline := slices.ContainsFunc(u.shards, func(s shard) bool { return s.online })
	u.mu.Unlock()
	if last, _, wasDown := u.state(); !last.Seen.IsZero() {
		u.nextRecord(last, wasDown) // sets each shard's base now, or an outage of all shards would count twice
	}
	u.SetOnline(anyOnline)
}

// ShardWasSilent says that a shard, which is about to go offline, may have lost interactions for some time.
func (u *Tracker) ShardWasSilent(id int, since time.Time) {
	u.mu.Lock()
	several := len(u.shards) > 1
	if several {
		u.beginOutage(id, since)
	}
	u.mu.Unlock()
	if !several {
		u.linkWasSilent(since)
	}
}

// beginOutage starts a shard's outage, unless it is in one. It forgets earlier outages if they have been stored.
func (u *Tracker) beginOutage(id int, since time.Time) {
	s := &u.shards[id]
	if !s.since.IsZero() {
		return
	}
	s.since = since
	if s.hasBase && u.last.OnShard(id) >= s.base+match.Downtime(s.lost.Milliseconds()) {
		s.lost, s.hasBase = 0, false
	}
}

// withShards adds each shard's own outages to a record. Time during which the whole bot was down is not counted again.
func (u *Tracker) withShards(record replica.Uptime, now time.Time) replica.Uptime {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.shards) == 0 {
		return record
	}
	record = record.Sharded(len(u.shards))
	if len(u.shards) == 1 {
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
		if !s.hasBase {
			s.base, s.hasBase = record.OnShard(id), true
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
