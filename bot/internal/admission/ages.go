package admission

import (
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// lagMemory is how long a quick delivery is remembered: once to twice this, and longer if no other follows.
const lagMemory = 30 * time.Second

// Ages tells how old an interaction is, with the time that it spent in buffers. The zero value is ready to use.
//
// An id holds Discord's time, from which the host's may be far off. So the quickest of the recent
// deliveries is taken to have been instant, and the host's time is read from its monotonic clock.
type Ages struct {
	mu            sync.Mutex
	origin, since time.Time
	least, before time.Duration // the least lag since then, and in the period before
}

// Of returns the age of an interaction that has just been read.
func (a *Ages) Of(id string, now time.Time) time.Duration {
	made, err := discordgo.SnowflakeTimestamp(id)
	if err != nil {
		return 0
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	first := a.origin.IsZero()
	if first {
		a.origin = now
	}
	lag := now.Sub(a.origin) - made.Sub(a.origin)
	switch {
	case first:
		a.since, a.least, a.before = now, lag, lag
	case now.Sub(a.since) > lagMemory:
		a.since, a.least, a.before = now, lag, a.least
	default:
		a.least = min(a.least, lag)
	}
	return lag - min(a.least, a.before)
}

// Reset forgets what is known of the clocks, once Discord has shown it to be wrong.
func (a *Ages) Reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.origin = time.Time{}
}
