// Package admission decides which interactions the bot works on when more arrive than it can answer in time.
//
// Discord discards an interaction that gets no response within three seconds. The bot can win more time by
// deferring it, which tells Discord that the reply will follow.
package admission

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

const (
	// maxAge is the oldest that a job may be on arrival and still leave time to defer it. finishBy is the age by
	// which the queue must expect to finish a job, or it does not accept it.
	maxAge, finishBy = 2400 * time.Millisecond, 4500 * time.Millisecond
	// For overloadLasts after any job is dropped, jobs other than moves must meet the stricter overloadFinishBy.
	// So an overload stops new games from starting before it disturbs the games under way.
	overloadLasts, overloadFinishBy = 4 * time.Second, 1300 * time.Millisecond
	// waitLimit is the age at which a job that is still waiting gets a "busy" reply. It cannot be dropped
	// silently, because it has been deferred and the user is expecting a reply.
	waitLimit = 8 * time.Second
	// maxOwnTime caps a job's own running time in the estimate of when it will finish. Without the cap, a spell of
	// slow jobs would get new ones dropped even when none is waiting.
	maxOwnTime = time.Second
	// maxTimeSample caps what one job adds to the average running time, so that a few hung jobs do not distort it.
	maxTimeSample = 3 * time.Second
	// sweepEvery is how often the waiting jobs are checked against waitLimit.
	sweepEvery = 250 * time.Millisecond
	// stuckAfter is how long the workers may go without starting or ending a job before the queue counts as stuck:
	// blocked on something such as the database, and not just short of processor time.
	stuckAfter = 4 * time.Second
	// These limit how many jobs get the verdict Probe. Each costs a call to Discord, which will probably fail
	// because the interaction has expired.
	probesPerSecond, probeBurst = 10, 64
)

// Verdict is the queue's decision about a job.
type Verdict int

const (
	// Work means that the job should be done now.
	Work Verdict = iota
	// Probe means that the job looks too old to answer, but a worker is free and the age is only an estimate. The
	// caller should try to defer the interaction, and do the job only if Discord accepts that.
	Probe
	// Busy means that the job waited too long for a worker. The user should be told that the bot is busy.
	Busy
	// Drop means that the job cannot be answered in time, and gets no reply at all.
	Drop
)

// Job is the work of answering one interaction.
type Job struct {
	Made time.Time // when Discord created the interaction, by the queue's clock
	Move bool      // it is a move in a game, and so is favoured in an overload
	// Wait is called if the job has to wait for a worker. It must arrange for the interaction to be deferred, and
	// must not block.
	Wait func()
	// Do is called exactly once, with the verdict. It must not block if that is Busy or Drop.
	Do func(Verdict)
}

// Queue runs jobs on a fixed number of workers. Further jobs wait in order of arrival, unless they could not be
// answered in time.
type Queue struct {
	clock   clockwork.Clock
	crowded func()
	probes  *rate.Limiter
	workers int
	idle    chan assignment // hands a job to an idle goroutine, which is cheaper than growing a new one's stack

	mu           sync.Mutex
	free         int // workers without a job
	waiting      []Job
	jobTime      time.Duration // a moving average of how long a job runs
	lastProgress time.Time     // when a worker last started or ended a job
	lastDrop     time.Time
	sweeping     bool // a call of sweep is scheduled
}

// NewQueue returns a queue with that many workers. It calls crowded whenever a job has to wait for one.
func NewQueue(workers int, clock clockwork.Clock, crowded func()) *Queue {
	return &Queue{clock: clock, crowded: crowded, workers: workers, free: workers, idle: make(chan assignment), probes: rate.NewLimiter(probesPerSecond, probeBurst)}
}

// Close ends the queue's goroutines. No job may be added afterwards.
func (q *Queue) Close() { close(q.idle) }

// Shed reports whether Add would drop the job, so that the caller can skip decoding it. If so, the queue records
// the drop as Add would.
func (q *Queue) Shed(j Job) bool {
	now := q.clock.Now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.tooLate(j, now) || q.free > 0 && q.probes.TokensAt(now) >= 1 {
		return false
	}
	q.lastDrop = now
	return true
}

// tooLate reports whether a job is too old to defer, or would finish too late behind the jobs now waiting. A stuck
// queue accepts every job that can be deferred, so that its user at least gets a "busy" reply.
func (q *Queue) tooLate(j Job, now time.Time) bool {
	age := now.Sub(j.Made)
	if age > maxAge || now.Sub(q.lastProgress) > stuckAfter {
		return age > maxAge
	}
	done := age + q.jobTime*time.Duration(len(q.waiting))/time.Duration(q.workers) + min(q.jobTime, maxOwnTime)
	if j.Move || now.Sub(q.lastDrop) > overloadLasts {
		return done > finishBy
	}
	return done > overloadFinishBy
}

// assignment is a job on its way to a worker.
type assignment struct {
	Job
	verdict Verdict
}

// Add starts the job, makes it wait for a worker, or drops it. It never blocks.
func (q *Queue) Add(j Job) {
	now, verdict := q.clock.Now(), Work
	q.mu.Lock()
	if q.tooLate(j, now) {
		if q.free == 0 || !q.probes.AllowN(now, 1) {
			q.lastDrop = now
			q.mu.Unlock()
			j.Do(Drop)
			return
		}
		verdict = Probe
	}
	if q.free > 0 {
		q.free, q.lastProgress = q.free-1, now
		q.mu.Unlock()
		select {
		case q.idle <- assignment{j, verdict}:
		default:
			go func() {
				for t, open := (assignment{j, verdict}), true; open; t, open = <-q.idle {
					q.work(t.Job, t.verdict)
				}
			}()
		}
		return
	}
	j.Wait()
	q.waiting = append(q.waiting, j)
	if !q.sweeping {
		q.sweeping = true
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	q.crowded()
}

// work runs j and then each waiting job in turn. It frees its worker once no job is waiting.
func (q *Queue) work(j Job, verdict Verdict) {
	for more := true; more; verdict = Work {
		began := q.clock.Now()
		j.Do(verdict)
		now := q.clock.Now()

		q.mu.Lock()
		q.jobTime, q.lastProgress = q.jobTime+(min(now.Sub(began), maxTimeSample)-q.jobTime)/64, now
		if more = len(q.waiting) > 0; more {
			j = q.pop()
		} else {
			q.free++
		}
		q.mu.Unlock()
	}
}

// sweep gives the verdict Busy to the waiting jobs that are older than waitLimit. It schedules itself again while
// any job still waits.
func (q *Queue) sweep() {
	var late []Job
	q.mu.Lock()
	for len(q.waiting) > 0 && q.clock.Since(q.waiting[0].Made) > waitLimit {
		late = append(late, q.pop())
	}
	if q.sweeping = len(q.waiting) > 0; q.sweeping {
		q.clock.AfterFunc(sweepEvery, q.sweep)
	}
	q.mu.Unlock()
	for _, j := range late {
		j.Do(Busy)
	}
}

func (q *Queue) pop() Job {
	first := q.waiting[0]
	q.waiting[0], q.waiting = Job{}, q.waiting[1:]
	return first
}
