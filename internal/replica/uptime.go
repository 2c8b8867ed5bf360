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
	// PulseEvery is how often a bot that can take moves records the fact.
	PulseEvery = 5 * time.Second
	// maxSilence is the longest gap between pulses that is no outage.
	maxSilence = 2 * PulseEvery
)

// Uptime is the one record of when the bot, in any process, was last able to take moves.
// An outage is known by the silence that it leaves, so one that began with a kill counts too.
type Uptime struct {
	Revision uint64         `json:"revision"`
	Seen     time.Time      `json:"seen,omitzero"`
	Down     match.Downtime `json:"down_ms"`
	// ByShard is what each of several shards has lost besides, while another was up.
	ByShard []match.Downtime `json:"shard_down_ms,omitempty"`
	Format1Lease
}

// For returns all the downtime that bears on a match.
func (u Uptime) For(m match.Match) match.Downtime { return u.OnShard(m.Shard(len(u.ByShard))) }

// OnShard returns all the downtime of a shard's matches.
func (u Uptime) OnShard(id int) match.Downtime {
	if id < len(u.ByShard) {
		return u.Down + u.ByShard[id]
	}
	return u.Down
}

// Sharded returns a copy for so many shards. A new number moves servers between them, so every match
// gets the most that any had: a total must never fall.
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

// Pulse records that the bot is up. Away is set if it is known to have been down since the last pulse, however briefly.
func (u Uptime) Pulse(now time.Time, away bool) Uptime {
	u.Format1Lease = Format1Lease{}
	if !u.Seen.IsZero() && (away || u.Silent(now)) {
		u.Down += match.Downtime(max(0, now.Sub(u.Seen).Milliseconds()))
	}
	// Replicas' clocks differ a little, so Seen goes back only for a process that starts afresh. That
	// undoes a clock that was once set far ahead.
	if away || now.After(u.Seen) {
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
