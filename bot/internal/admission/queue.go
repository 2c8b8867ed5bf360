// Package admission decides which interactions are worked on when there is no time for all.
package admission

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

const (
	// A job is taken on if there is time to defer it, and it should be done soon after.
	takenBy, deferredDoneBy = 2400 * time.Millisecond, 4500 * time.Millisecond
	// For a while after one has been dropped, any but a move must be done sooner. So an overload stops
	// new games from starting before it stops those under way.
	overloadLasts, otherDoneBy = 4 * time.Second, 1300 * time.Millisecond
	// waitLimit is the age at which a job that still waits is told "busy". It has been deferred, so it cannot be dropped.
	waitLimit = 8 * time.Second
	// maxAllowance keeps slow jobs from having fresh ones turned away.
	maxAllowance = time.Second
	// maxPace keeps a few hung jobs from passing for the pace of all.
	maxPace = 3 * time.Second
	// sweepEvery is how often waiting jobs are looked at while none ends.
	sweepEvery = 250 * time.Millisecond
	// stuckAfter without a job's start or end, it is not for want of processor time that others wait.
	stuckAfter = 4 * time.Second
	// The doubts are few, as each costs a call to Discord that is likely to be in vain.
	doubtsPerSecond, doubtBurst = 10, 64
)

// Verdict is what to do about a job.
type Verdict int

const (
	// Work means that there is time.
	Work Verdict = iota
	// Doubt means that it seems too old, but there is room to ask Discord.
	Doubt
	// Busy means that it has waited in vain, and is to be told so.
	Busy
	// Drop means that it is turned away without a word.
	Drop
)

// Job is an interaction.
type Job struct {
	Made time.Time // by the queue's clock
	Move bool
	// Wait is called if it joins the line, and must see to its deferral without blocking.
	Wait func()
	// Do is called once. It must not block for Busy or Drop.
	Do func(Verdict)
}

// Queue works on a number of jobs at once, and on the rest in turn for as long as that is of use.
type Queue struct {
	clock   clockwork.Clock
	crowded func()
	doubts  *rate.Limiter
	places  int
	idle    chan turn // reaches a goroutine whose stack has already grown

	mu             sync.Mutex
	free           int
	line           []Job
	pace           time.Duration // a moving average of what a job takes
	moved, dropped time.Time
	sweeping       bool
}

// NewQueue returns a queue that calls crowded whenever a job has to wait.
func NewQueue(places int, clock clockwork.Clock, crowded func()) *Queue {
	return &Queue{clock: clock, crowded: crowded, places: places, free: places, idle: make(chan turn), doubts: rate.NewLimiter(doubtsPerSecond, doubtBurst)}
}

// Close ends the queue's goroutines. No job may be added afterwards.
func (q *Queue) Close() { close(q.idle) }

// Shed reports whether Add would drop a job, and then counts it as dropped.
func (q *Queue) Shed(j Job) bool {
	now := q.clock.Now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.late(j, now) || q.free > 0 && q.doubts.TokensAt(now) >= 1 {
		return false
	}
	q.dropped = now
	return true
}

// late reports whether a job is too old for the line as it stands. In a stuck one it can at least be told so.
func (q *Queue) late(j Job, now time.Time) bool {
	age := now.Sub(j.Made)
	if age > takenBy || now.Sub(q.moved) > stuckAfter {
		return age > takenBy
	}
	done := age + q.pace*time.Duration(len(q.line))/time.Duration(q.places) + min(q.pace, maxAllowance)
	if j.Move || now.Sub(q.dropped) > overloadLasts {
		return done > deferredDoneBy
	}
	return done > otherDoneBy
}

type turn struct {
	Job
	verdict Verdict
}

// Add returns at once.
func (q *Queue) Add(j Job) {
	now, verdict := q.clock.Now(), Work
	q.mu.Lock()
	if q.late(j, now) {
		if q.free == 0 || !q.doubts.AllowN(now, 1) {
			q.dropped = now
			q.mu.Unlock()
			j.Do(Drop)
			return
		}
		verdict = Doubt
	}
	if q.free > 0 {
		q.free, q.moved = q.free-1, now
		q.mu.Unlock()
		select {
		case q.idle <- turn{j, verdict}:
		default:
			go func() {
				for t, open := (turn{j, verdict}), true; open; t, open = <-q.idle {
					q.work(t.Job, t.verdict)
				}
			}()
		}
		return
	}
	j.Wait()
	q.line = append(q.line, j)
	if !q.sweeping {
		q.sweeping = true
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	q.crowded()
}

// work keeps a place for as long as jobs wait for one.
func (q *Queue) work(j Job, verdict Verdict) {
	for more := true; more; verdict = Work {
		began := q.clock.Now()
		j.Do(verdict)
		now := q.clock.Now()

		q.mu.Lock()
		q.pace, q.moved = q.pace+(min(now.Sub(began), maxPace)-q.pace)/64, now
		if more = len(q.line) > 0; more {
			j = q.pop()
		} else {
			q.free++
		}
		q.mu.Unlock()
	}
}

// sweep turns away the jobs that have waited too long.
func (q *Queue) sweep() {
	var late []Job
	q.mu.Lock()
	for len(q.line) > 0 && q.clock.Since(q.line[0].Made) > waitLimit {
		late = append(late, q.pop())
	}
	if q.sweeping = len(q.line) > 0; q.sweeping {
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	for _, j := range late {
		j.Do(Busy)
	}
}

func (q *Queue) pop() Job {
	first := q.line[0]
	q.line[0], q.line = Job{}, q.line[1:]
	return first
}
