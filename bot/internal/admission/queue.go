// Package admission decides which interactions are worked on when there is no time for all.
package admission

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

const (
	// A move is taken on while there is time to defer it, and another job only if, at the present pace, it
	// would need no deferral. So a crowd stops new games from starting before it stops those under way.
	moveTakenBy, otherDoneBy = 2400 * time.Millisecond, 1900 * time.Millisecond
	// A move that waits is deferred, so it may be done later than it is answered. It joins the line if it
	// should be done by the first age, and is told "busy" if it is still there at the second.
	deferredDoneBy, deferredLimit = 4500 * time.Millisecond, 8 * time.Second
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
	// Busy means that it is turned away, and that saying so would hold up nobody.
	Busy
	// Drop means that it is turned away without a word.
	Drop
)

// Job is an interaction.
type Job struct {
	Made time.Time // by the queue's clock
	Move bool
	// Wait is called if a move joins the line, and must see to its deferral without blocking.
	Wait func()
	// Do is called once. It must not block for Busy or Drop.
	Do func(Verdict)
}

// Queue works on a number of jobs at once, and on the rest in order of age for as long as that is of use.
type Queue struct {
	clock   clockwork.Clock
	crowded func()
	doubts  *rate.Limiter
	places  int
	idle    chan turn // reaches a goroutine whose stack has already grown

	mu            sync.Mutex
	free          int
	moves, others []Job
	pace          time.Duration // a moving average of what a job takes
	moved         time.Time
	sweeping      bool
}

// NewQueue returns a queue that calls crowded whenever a job has to wait.
func NewQueue(places int, clock clockwork.Clock, crowded func()) *Queue {
	return &Queue{clock: clock, crowded: crowded, places: places, free: places, idle: make(chan turn), doubts: rate.NewLimiter(doubtsPerSecond, doubtBurst)}
}

// Close ends the queue's goroutines. No job may be added afterwards.
func (q *Queue) Close() { close(q.idle) }

// Hopeless reports whether a job would be dropped, at once or after its wait.
func (q *Queue) Hopeless(j Job) bool {
	now := q.clock.Now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.free > 0 {
		return q.late(j, now) && q.doubts.TokensAt(now) < 1
	}
	return q.inVain(j, now)
}

// inVain reports whether the line is too long for a job. In a stuck one it can at least be told so.
func (q *Queue) inVain(j Job, now time.Time) bool {
	start := now
	if now.Sub(q.moved) <= stuckAfter {
		start = now.Add(q.pace * time.Duration(len(q.moves)+len(q.others)) / time.Duration(q.places))
	}
	if j.Move {
		return q.late(j, now) || start.Sub(j.Made)+q.pace > deferredDoneBy
	}
	return q.late(j, start)
}

type turn struct {
	Job
	verdict Verdict
}

// Add returns at once.
func (q *Queue) Add(j Job) {
	now, verdict := q.clock.Now(), Work
	q.mu.Lock()
	if q.free > 0 && q.late(j, now) || q.free == 0 && q.inVain(j, now) {
		if verdict = Doubt; q.free == 0 || !q.doubts.AllowN(now, 1) {
			q.mu.Unlock()
			j.Do(Drop)
			return
		}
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
	if j.Move {
		j.Wait()
		q.moves = append(q.moves, j)
	} else {
		q.others = append(q.others, j)
	}
	if !q.sweeping {
		q.sweeping = true
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	q.crowded()
}

func (q *Queue) late(j Job, now time.Time) bool {
	if j.Move {
		return now.Sub(j.Made) > moveTakenBy
	}
	return now.Sub(j.Made)+min(q.pace, maxAllowance) > otherDoneBy
}

// work keeps a place for as long as jobs wait for one.
func (q *Queue) work(j Job, verdict Verdict) {
	for more := true; more; verdict = Work {
		began := q.clock.Now()
		j.Do(verdict)
		now := q.clock.Now()

		q.mu.Lock()
		q.pace, q.moved = q.pace+(min(now.Sub(began), maxPace)-q.pace)/64, now
		late := q.takeLate(now)
		if j, more = q.takeOldest(); !more {
			q.free++
		}
		q.mu.Unlock()
		turnAway(late, Drop)
	}
}

// sweep turns away the jobs that have waited too long.
func (q *Queue) sweep() {
	q.mu.Lock()
	now, verdict := q.clock.Now(), Drop
	if now.Sub(q.moved) > stuckAfter {
		verdict = Busy
	}
	late := q.takeLate(now)
	if q.sweeping = len(q.moves)+len(q.others) > 0; q.sweeping {
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	turnAway(late, verdict)
}

// turnAway never drops a move that has waited, as nothing would tell its player that it has failed.
func turnAway(jobs []Job, others Verdict) {
	for _, j := range jobs {
		if j.Move {
			j.Do(Busy)
		} else {
			j.Do(others)
		}
	}
}

func (q *Queue) takeLate(now time.Time) (late []Job) {
	for len(q.moves) > 0 && now.Sub(q.moves[0].Made) > deferredLimit {
		late = append(late, pop(&q.moves))
	}
	for len(q.others) > 0 && q.late(q.others[0], now) {
		late = append(late, pop(&q.others))
	}
	return late
}

func (q *Queue) takeOldest() (Job, bool) {
	switch {
	case len(q.others) > 0 && (len(q.moves) == 0 || q.others[0].Made.Before(q.moves[0].Made)):
		return pop(&q.others), true
	case len(q.moves) > 0:
		return pop(&q.moves), true
	}
	return Job{}, false
}

func pop(line *[]Job) Job {
	first := (*line)[0]
	(*line)[0], *line = Job{}, (*line)[1:]
	return first
}
