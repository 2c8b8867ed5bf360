package boards

import (
	"sync"
	"time"

	"mancalabot/internal/match"
)

const (
	// backlogGap is the time between postponed deliveries. That is slower than the bot may call Discord, which leaves
	// room for new work.
	backlogGap = 30 * time.Millisecond
	// backlogLead is the shortest postponement. It gives the deliveries that are already running time to end.
	backlogLead = 2 * time.Second
)

// backlog spreads out the deliveries that the bot is too busy to make now. Each gets its own later time, so it is
// postponed only once however many there are. The times are stored with the matches, and survive a restart.
type backlog struct {
	mu   sync.Mutex
	last time.Time
}

// postpone is the step that puts off a match's delivery, if one is due.
func (b *backlog) postpone(m match.Match, now time.Time) (match.Match, bool) {
	return m.Outbox().Postpone(now, b.join)
}

// join returns the next free time at the end of the backlog.
func (b *backlog) join(now time.Time) time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.last = b.last.Add(backlogGap)
	if b.last.Sub(now) < backlogLead {
		b.last = now.Add(backlogLead)
	}
	return b.last
}
