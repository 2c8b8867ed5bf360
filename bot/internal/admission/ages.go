package admission

import (
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// lagMemory is the length of the periods over which Ages looks for the quickest delivery. It remembers the current
// period and the one before. A period ends only when an interaction arrives.
const lagMemory = 30 * time.Second

// Ages estimates how long ago Discord created an interaction, including any time that it spent unread in network
// buffers. The zero value is ready to use.
//
// An interaction's id holds its creation time by Discord's clock, and the host's clock may be far from that. So
// Ages measures each interaction's lag, from creation to reading, and assumes that the smallest recent lag is just
// the difference between the clocks. Any lag beyond that is age. It reads the host's monotonic clock, so setting
// the system time does not disturb it.
type Ages struct {
	mu                         sync.Mutex
	origin, periodStart        time.Time
	leastLag, previousLeastLag time.Duration // in the current period, and in the one before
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
		a.periodStart, a.leastLag, a.previousLeastLag = now, lag, lag
	case now.Sub(a.periodStart) > lagMemory:
		a.periodStart, a.leastLag, a.previousLeastLag = now, lag, a.leastLag
	default:
		a.leastLag = min(a.leastLag, lag)
	}
	return lag - min(a.leastLag, a.previousLeastLag)
}

// Reset discards the estimate of the difference between the clocks. Call it when Discord accepts a response to an
// interaction that Ages thought had expired.
func (a *Ages) Reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.origin = time.Time{}
}
