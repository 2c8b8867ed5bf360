package match

import (
	"errors"
	"time"
)

const (
	// PulseEvery is how often a bot that can take moves records the fact.
	PulseEvery = 5 * time.Second
	// maxSilence is the longest gap between pulses that is no outage.
	maxSilence = 2 * PulseEvery
)

// Downtime is all the time that the bot has ever been unable to take moves, in milliseconds.
type Downtime int64

// Uptime is the one record of when the bot, in any process, was last able to take moves.
// An outage is known by the silence that it leaves, so one that began with a kill counts too.
type Uptime struct {
	Revision uint64    `json:"revision"`
	Seen     time.Time `json:"seen,omitzero"`
	Down     Downtime  `json:"down_ms"`
	Format1Lease
}

// Silent reports whether the last pulse is so long ago that the bot must have been down since.
func (u Uptime) Silent(now time.Time) bool { return now.Sub(u.Seen) > maxSilence }

// Pulse records that the bot is up. Away is set if it is known to have been down since the last pulse, however briefly.
func (u Uptime) Pulse(now time.Time, away bool) Uptime {
	u.Format1Lease = Format1Lease{}
	if !u.Seen.IsZero() && (away || u.Silent(now)) {
		u.Down += Downtime(max(0, now.Sub(u.Seen).Milliseconds()))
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
	if u.Down < 0 {
		return errors.New("the downtime is negative")
	}
	return nil
}
