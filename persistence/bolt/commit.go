package bolt

import (
	"context"
	"errors"
	"slices"
	"sync"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// Commit implements [persistence.Store].
func (s *Store) Commit(ctx context.Context, change persistence.Change) error {
	writes, err := records.Plan(change)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, writes)
}

// commit is a change that is ready to be written.
type commit []records.Write

// run checks everything before it writes anything, so a refusal leaves the transaction fit for other
// commits. An error does not. It touches only the index entries that change.
func (c commit) run(tx *bbolt.Tx) (refusal, err error) {
	var removed, added []records.Entry
	for _, w := range c {
		old, err := get(tx, w.Kind, w.Key)
		if err != nil { // a damaged record counts as none
			old = new(records.Row)
		}
		if old.Revision != w.Read {
			return persistence.ErrConflict, nil
		}
		removed, added = appendMissing(removed, old.Entries, w.Row), appendMissing(added, w.Entries(), old)
	}
	for i, e := range added {
		if e.Index.Taken != nil && (hasKey(added[:i], e) || !hasKey(removed, e) && held(tx, e)) {
			return e.Index.Taken(e.Key), nil
		}
	}
	if err := replaceEntries(tx, removed, added); err != nil {
		return nil, err
	}
	for _, w := range c {
		b, k := locate(w.Kind, w.Key)
		if w.Row == nil {
			err = b.in(tx).Delete(k)
		} else {
			err = b.in(tx).Put(k, seal(w.Row.JSON))
			w.Row.Written()
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// appendMissing appends the entries that a row does not call for.
func appendMissing(list, entries []records.Entry, row *records.Row) []records.Entry {
	for _, e := range entries {
		if !row.Has(e) {
			list = append(list, e)
		}
	}
	return list
}

func hasKey(entries []records.Entry, e records.Entry) bool {
	return slices.ContainsFunc(entries, func(other records.Entry) bool { return other.Index == e.Index && other.Key == e.Key })
}

// held reports whether a sound record has an entry's key, so the players of a damaged game can start another.
func held(tx *bbolt.Tx, e records.Entry) bool {
	value := bucket(e.Index.Name).in(tx).Get([]byte(e.Key))
	if value == nil {
		return false
	}
	stored := readEntry(e.Index, []byte(e.Key), value)
	holder, _ := get(tx, e.Index.Kind, stored.Owner)
	return holder.Has(stored)
}

func replaceEntries(tx *bbolt.Tx, removed, added []records.Entry) error {
	for _, e := range removed {
		if err := bucket(e.Index.Name).in(tx).Delete([]byte(e.Key)); err != nil {
			return err
		}
	}
	for _, e := range added {
		if err := bucket(e.Index.Name).in(tx).Put([]byte(e.Key), entryValue(e)); err != nil {
			return err
		}
	}
	return nil
}

// maxBatch bounds the commits that wait, and so those that share a transaction.
const maxBatch = 512

// writer commits whatever is queued in one transaction. A lone move waits for nothing, and a crowd
// shares the two syncs. bbolt's own Batch would make each wait 10 ms.
type writer struct {
	file    *presence
	queue   chan *job
	stopped chan struct{}

	mu     sync.RWMutex // held for reading while sending to queue
	closed bool
}

type job struct {
	commit
	wanted  func() error // its context's Err
	refusal error
	done    chan error
}

func startWriter(db *bbolt.DB) *writer {
	w := &writer{file: newPresence(db), queue: make(chan *job, maxBatch), stopped: make(chan struct{})}
	go w.run()
	return w
}

// do gives up only while the commit has not had its turn, so an error always means that it was not made.
func (w *writer) do(ctx context.Context, c commit) error {
	j := &job{commit: c, wanted: ctx.Err, done: make(chan error, 1)}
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
	err := guarded(w.file.update, func(tx *bbolt.Tx) (err error) {
		outcome := errNothingToWrite // rolling back spares the syncs
		for _, j := range batch {
			if j.refusal = j.wanted(); j.refusal != nil {
				continue
			}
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
