package gateway

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// These limit the extra heartbeats that test a connection, to stay well under the 120 frames a minute that Discord
// allows.
const probesPerSecond, probeBurst = 1, 20

var errLinkDown = errors.New("the connection to Discord is down")

// Monitor records when each shard last heard from Discord, and can test a connection on demand. Otherwise a dead
// connection looks like an idle one until a regular heartbeat goes unanswered, which can take most of a minute,
// and a player could lose on time because their move never arrived.
type Monitor struct {
	clock clockwork.Clock

	mu      sync.Mutex
	byShard map[int]*liveness // for each shard's latest connection
}

// NewMonitor returns a monitor whose times are those of clock.
func NewMonitor(clock clockwork.Clock) *Monitor {
	return &Monitor{clock: clock, byShard: map[int]*liveness{}}
}

// AliveSince waits until the shard has received a frame from Discord at or after t, which must not be in the
// future. If none has come yet, the shard sends an extra heartbeat. If that goes unanswered, the shard drops its
// connection and AliveSince returns an error.
func (m *Monitor) AliveSince(ctx context.Context, shard int, t time.Time) error {
	m.mu.Lock()
	e := m.byShard[shard]
	m.mu.Unlock()
	if e == nil { // the shard has not connected yet, so its games' clocks are paused anyway
		return nil
	}
	return e.await(ctx, t)
}

func (m *Monitor) listen(shard int, ended <-chan struct{}) *liveness {
	e := &liveness{clock: m.clock, ended: ended, probeWanted: make(chan struct{}, 1)}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.byShard[shard] = e
	return e
}

// reset forgets all the shards. It is called before they are started again, since their number may change.
func (m *Monitor) reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.byShard)
}

// liveness records when one connection last received a frame, and whether a heartbeat is unanswered.
type liveness struct {
	clock       clockwork.Clock
	ended       <-chan struct{}
	probeWanted chan struct{} // asks for an extra heartbeat

	mu         sync.Mutex
	lastFrame  time.Time
	unanswered bool          // no frame has arrived since the last heartbeat was sent
	next       chan struct{} // closed by the next frame; nil if nobody waits for it
}

func (e *liveness) noteFrame() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lastFrame, e.unanswered = e.clock.Now(), false
	if e.next != nil {
		close(e.next)
		e.next = nil
	}
}

func (e *liveness) noteHeartbeat() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.unanswered = true
}

// silence reports whether a heartbeat is unanswered, and when the last frame came.
func (e *liveness) silence() (since time.Time, silent bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.lastFrame, e.unanswered
}

// last returns when the last frame arrived, and a channel that is closed when the next one does.
func (e *liveness) last() (time.Time, <-chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.next == nil {
		e.next = make(chan struct{})
	}
	return e.lastFrame, e.next
}

func (e *liveness) await(ctx context.Context, t time.Time) error {
	for {
		lastFrame, next := e.last()
		if !lastFrame.Before(t) {
			return nil
		}
		select {
		case e.probeWanted <- struct{}{}:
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

// probe sends an extra heartbeat whenever AliveSince asks for one. It returns errDeadLink if Discord then stays
// silent.
func (l *link) probe(ctx context.Context) error {
	pace := rate.NewLimiter(probesPerSecond, probeBurst)
	for {
		select {
		case <-l.liveness.probeWanted:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := sleep(ctx, pace.Reserve().Delay()); err != nil {
			return err
		}
		_, next := l.liveness.last()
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
