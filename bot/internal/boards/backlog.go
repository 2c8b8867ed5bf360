package boards

import (
	"sync"
	"time"

	"mancalabot/internal/match"
)

const (
	// backlogGap lets a backlog out slower than requests are paced, which leaves room for what falls due meanwhile.
	backlogGap = 30 * time.Millisecond
	// backlogLead gives the deliveries under way time to end.
	backlogLead = 2 * time.Second
)

// backlog gives each notice that cannot be sent now a time of its own, so that it is put off once however
// long the line is. The times are stored with the matches, and so outlast a restart.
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
