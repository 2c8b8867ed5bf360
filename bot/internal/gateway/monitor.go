package gateway

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// Extra heartbeats stay well under the 120 frames a minute that Discord allows.
const probesPerSecond, probeBurst = 1, 20

var errLinkDown = errors.New("the connection to Discord is down")

// Monitor knows when each shard last heard from Discord. A dead link looks like an idle one until a
// heartbeat goes unanswered, which can take most of a minute.
type Monitor struct {
	clock clockwork.Clock

	mu   sync.Mutex
	ears map[int]*ear // of each shard's latest connection
}

// NewMonitor returns a monitor whose times are those of clock.
func NewMonitor(clock clockwork.Clock) *Monitor { return &Monitor{clock: clock, ears: map[int]*ear{}} }

// AliveSince returns nil once a shard has heard from Discord at or after a time that has come.
// A shard that has not sends an extra heartbeat, and gives up its connection if that brings nothing.
func (m *Monitor) AliveSince(ctx context.Context, shard int, t time.Time) error {
	m.mu.Lock()
	e := m.ears[shard]
	m.mu.Unlock()
	if e == nil { // it has yet to connect, so its clocks stand still
		return nil
	}
	return e.await(ctx, t)
}

func (m *Monitor) listen(shard int, ended <-chan struct{}) *ear {
	e := &ear{clock: m.clock, ended: ended, doubts: make(chan struct{}, 1)}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ears[shard] = e
	return e
}

// forget drops the shards, whose number may change.
func (m *Monitor) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.ears)
}

// ear is the monitor's part of one connection.
type ear struct {
	clock  clockwork.Clock
	ended  <-chan struct{}
	doubts chan struct{} // asks for an extra heartbeat

	mu        sync.Mutex
	heard     time.Time
	expecting bool          // nothing has come since a heartbeat went
	next      chan struct{} // closed by the next frame; nil if nobody waits for it
}

func (e *ear) hear() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.heard, e.expecting = e.clock.Now(), false
	if e.next != nil {
		close(e.next)
		e.next = nil
	}
}

func (e *ear) expect() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.expecting = true
}

// silence reports whether a heartbeat is unanswered, and when the last frame came.
func (e *ear) silence() (since time.Time, silent bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.heard, e.expecting
}

// last returns when the last frame came, and a signal for the next.
func (e *ear) last() (time.Time, <-chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.next == nil {
		e.next = make(chan struct{})
	}
	return e.heard, e.next
}

func (e *ear) await(ctx context.Context, t time.Time) error {
	for {
		heard, next := e.last()
		if !heard.Before(t) {
			return nil
		}
		select {
		case e.doubts <- struct{}{}:
		default:
		}
		select {
		case <-next:
		case <-e.ended:
			return errLinkDown
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// probe sends the extra heartbeats, until one goes unanswered.
func (l *link) probe(ctx context.Context) error {
	pace := rate.NewLimiter(probesPerSecond, probeBurst)
	for {
		select {
		case <-l.ear.doubts:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := sleep(ctx, pace.Reserve().Delay()); err != nil {
			return err
		}
		_, next := l.ear.last()
		l.sendHeartbeat()
		select {
		case <-next:
		case <-time.After(l.timing.probe):
			return errDeadLink
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
