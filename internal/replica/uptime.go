// Package replica holds what the bot's processes record for each other: when one was last up, and which may upload emoji.
// The JSON form of these records is the storage format: add to it, but never change what is there.
package replica

import (
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
)

const (
	// PulseEvery is how often the bot writes a pulse: a note in the Uptime record that it is able to take moves.
	PulseEvery = 5 * time.Second
	// maxSilence is the longest gap between pulses that does not count as an outage.
	maxSilence = 2 * PulseEvery
)

// Uptime records when any process of the bot was last able to take moves, and the total downtime so far. There is only
// one. An outage is detected from the gap between pulses, so it is counted even if the process was killed.
type Uptime struct {
	Revision uint64         `json:"revision"`
	Seen     time.Time      `json:"seen,omitzero"`
	Down     match.Downtime `json:"down_ms"`
	// ByShard is the extra downtime of each gateway shard: the time that it was down while another shard was up.
	ByShard []match.Downtime `json:"shard_down_ms,omitempty"`
	Format1Lease
}

// For returns the total downtime that applies to a match.
func (u Uptime) For(m match.Match) match.Downtime { return u.OnShard(m.Shard(len(u.ByShard))) }

// OnShard returns all the downtime of a shard's matches.
func (u Uptime) OnShard(id int) match.Downtime {
	if id < len(u.ByShard) {
		return u.Down + u.ByShard[id]
	}
	return u.Down
}

// Sharded returns a copy of the record for count shards. When the count changes, servers move between shards, and no
// match's total may go down. So every shard starts from the highest total that any had.
func (u Uptime) Sharded(count int) Uptime {
	if len(u.ByShard) == count {
		u.ByShard = slices.Clone(u.ByShard)
		return u
	}
	if len(u.ByShard) > 0 {
		u.Down += slices.Max(u.ByShard)
	}
	u.ByShard = nil
	if count > 1 {
		u.ByShard = make([]match.Downtime, count)
	}
	return u
}

// Silent reports whether the last pulse is so long ago that the bot must have been down since.
func (u Uptime) Silent(now time.Time) bool { return now.Sub(u.Seen) > maxSilence }

// Pulse records that the bot is up now. The time since the last pulse is added to the downtime if it was long, or if
// the caller knows that the bot was down and sets wasDown.
func (u Uptime) Pulse(now time.Time, wasDown bool) Uptime {
	u.Format1Lease = Format1Lease{}
	if !u.Seen.IsZero() && (wasDown || u.Silent(now)) {
		u.Down += match.Downtime(max(0, now.Sub(u.Seen).Milliseconds()))
	}
	// Replicas' clocks differ a little, so Seen normally only moves forward. After a restart or an outage it may move
	// back, which repairs a Seen written by a clock that was set far ahead.
	if wasDown || now.After(u.Seen) {
		u.Seen = now
	}
	return u
}

// Validate reports what is wrong with a record that came from outside the process.
func (u Uptime) Validate() error {
	if u.Down < 0 || len(u.ByShard) > 0 && slices.Min(u.ByShard) < 0 {
		return errors.New("the downtime is negative")
	}
	return nil
}
