package search

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"mancalabot/internal/match"
)

const (
	// MaxWaiting is how many people may wait for a [Queue], and how many searches it holds. That many of the longest
	// reviews end before the reply to the last can no longer be sent.
	MaxWaiting = 40
	// maxKept is how many answers a queue remembers.
	maxKept = 256
)

// StillWorking is the error of a search that has not ended yet. Ask again to go on waiting for it.
type StillWorking struct {
	Ahead int // the searches that must end before it begins
}

func (StillWorking) Error() string { return "the search has not ended yet" }

// Queue runs long searches one at a time, in the order that they were asked for, which also bounds their memory.
// A search always gives the same answer for the same key, so it is run once for all who ask, and remembered.
type Queue[K comparable, V any] struct {
	life context.Context

	mu       sync.Mutex
	jobs     map[K]*job[V]
	kept     []K // the keys of finished jobs, oldest first
	last     *job[V]
	finished int
	waiting  map[match.UserID]bool
}

type job[V any] struct {
	number int // counts from 0, in the order of the queue
	done   chan struct{}
	value  V
	err    error
}

// NewQueue returns a queue whose searches stop when life ends.
func NewQueue[K comparable, V any](life context.Context) *Queue[K, V] {
	first := &job[V]{number: -1, done: make(chan struct{})}
	close(first.done)
	return &Queue[K, V]{life: life, jobs: map[K]*job[V]{}, last: first, waiting: map[match.UserID]bool{}}
}

// Ask returns the answer for a key, and queues the search for it unless that has been done. If giveUp fires first,
// the error is [StillWorking] and the search goes on. A user waits for one at a time, or gets [match.ErrStillThinking].
// A full queue, or one that has stopped, gives [match.ErrBusy].
func (q *Queue[K, V]) Ask(ctx context.Context, user match.UserID, key K, giveUp <-chan time.Time, search func(context.Context) (V, error)) (none V, _ error) {
	j, leave, err := q.join(user, key, search)
	if err != nil {
		return none, err
	}
	defer leave()
	select {
	case <-j.done:
		if j.err != nil && q.life.Err() != nil {
			return none, match.ErrBusy
		}
		return j.value, j.err
	case <-giveUp:
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	return none, StillWorking{max(j.number-q.finished, 0)}
}

// join finds or queues a job, and counts the user as waiting for it until leave is called.
func (q *Queue[K, V]) join(user match.UserID, key K, search func(context.Context) (V, error)) (j *job[V], leave func(), _ error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch j = q.jobs[key]; {
	case j != nil && j.number < q.finished:
		return j, func() {}, nil
	case q.waiting[user]:
		return nil, nil, match.ErrStillThinking
	case len(q.waiting) >= MaxWaiting || j == nil && q.last.number+1-q.finished >= MaxWaiting:
		return nil, nil, match.ErrBusy
	case j == nil:
		j = &job[V]{number: q.last.number + 1, done: make(chan struct{})}
		go q.run(key, j, q.last.done, search)
		q.jobs[key], q.last = j, j
	}
	q.waiting[user] = true
	return j, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.waiting, user)
	}, nil
}

func (q *Queue[K, V]) run(key K, j *job[V], turn <-chan struct{}, search func(context.Context) (V, error)) {
	defer close(j.done)
	<-turn
	j.value, j.err = search(q.life)
	// The next search's tables must not come on top of these, and an idle bot should be small. The engine keeps some
	// in a sync.Pool, which it takes two collections to empty.
	runtime.GC()
	debug.FreeOSMemory()

	q.mu.Lock()
	defer q.mu.Unlock()
	q.finished++
	if j.err != nil {
		delete(q.jobs, key)
		return
	}
	q.kept = append(q.kept, key)
	if len(q.kept) > maxKept {
		delete(q.jobs, q.kept[0])
		q.kept = q.kept[1:]
	}
}
