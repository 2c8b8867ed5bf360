package bolt

import (
	"context"
	"errors"
	"sync"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// maxBatch bounds the commits that wait, and so those that share a transaction.
const maxBatch = 512

// writer commits whatever is queued in one transaction. A lone move waits for nothing, and a crowd
// shares the two syncs. bbolt's own Batch would make each wait 10 ms.
type writer struct {
	db      *bbolt.DB
	queue   chan *job
	stopped chan struct{}

	mu     sync.RWMutex // held for reading while sending to queue
	closed bool
}

type job struct {
	commit
	refusal error
	done    chan error
}

func startWriter(db *bbolt.DB) *writer {
	w := &writer{db: db, queue: make(chan *job, maxBatch), stopped: make(chan struct{})}
	go w.run()
	return w
}

// do gives up only while the commit is not yet queued, so an error always means that it was not made.
func (w *writer) do(ctx context.Context, c commit) error {
	j := &job{commit: c, done: make(chan error, 1)}
	if err := w.enqueue(ctx, j); err != nil {
		return err
	}
	return <-j.done
}

func (w *writer) enqueue(ctx context.Context, j *job) error {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.closed {
		return bolterrors.ErrDatabaseNotOpen
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case w.queue <- j:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) stop() {
	w.mu.Lock()
	if !w.closed {
		w.closed = true
		close(w.queue)
	}
	w.mu.Unlock()
	<-w.stopped
}

func (w *writer) run() {
	defer close(w.stopped)
	for first := range w.queue {
		batch := []*job{first}
		for range len(w.queue) {
			batch = append(batch, <-w.queue)
		}
		w.flush(batch)
	}
}

var errNothingToWrite = errors.New("every commit was refused")

func (w *writer) flush(batch []*job) {
	err := guarded(w.db.Update, func(tx *bbolt.Tx) (err error) {
		outcome := errNothingToWrite // rolling back spares the syncs
		for _, j := range batch {
			if j.refusal, err = j.run(tx); err != nil {
				return err
			}
			if j.refusal == nil {
				outcome = nil
			}
		}
		return outcome
	})
	for _, j := range batch {
		switch {
		case err == nil || errors.Is(err, errNothingToWrite):
			j.done <- j.refusal
		case errors.Is(err, errBadPage) && len(batch) > 1:
			w.flush([]*job{j}) // only the commits that touch the page need fail
		default:
			j.done <- err
		}
	}
}
