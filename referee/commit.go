package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/internal/awaited"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

const (
	// maxAttempts limits the retries after conflicts. Each conflict means that another commit succeeded.
	maxAttempts = 64
	// batchSize limits the records that a long job reads for one commit, so that moves do not wait behind it.
	batchSize = 100
)

// commit is the only way that the referee changes the store, apart from the uptime tracker's pulse.
//
// It saves nothing for an interaction that can no longer be answered, because the user has been told that it failed.
// It tells the uptime tracker how the save went, so that clocks stop while the store is failing.
// It wakes the loop if a saved record has work that is due before the next poll.
func (c *core) commit(ctx context.Context, change persistence.Change) error {
	// An expired context is checked here, or the store's error for it would be taken for an outage.
	if err := cmp.Or(awaited.Check(ctx), ctx.Err()); err != nil {
		return err
	}
	err := c.store.Commit(ctx, change)
	c.uptime.Saved(err, c.now())
	if err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	for _, m := range change.Put.Matches {
		c.wakeFor(m.DueAt())
	}
	for _, t := range change.Put.Tournaments {
		c.wakeFor(t.DueAt())
	}
	return nil
}

// evenIfLate returns a context for work that should be finished even if its reply can no longer be sent.
// The context still ends at ctx's deadline, or if ctx is cancelled for another reason, such as a shutdown.
func evenIfLate(ctx context.Context) (context.Context, context.CancelFunc) {
	work := awaited.With(context.WithoutCancel(ctx), func() bool { return true })
	var cancel context.CancelFunc
	if deadline, ok := ctx.Deadline(); ok {
		work, cancel = context.WithDeadline(work, deadline)
	} else {
		work, cancel = context.WithCancel(work)
	}
	stop := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) && !errors.Is(context.Cause(ctx), awaited.ErrTooLate) {
			cancel()
		}
	})
	return work, func() { stop(); cancel() }
}

// retry calls f again for as long as it fails with [persistence.ErrConflict].
func retry[T any](f func() (T, error)) (result T, err error) {
	for range maxAttempts {
		result, err = f()
		if !errors.Is(err, persistence.ErrConflict) {
			break
		}
	}
	return result, err
}

// A plan reads records and returns the change to make to them, or [match.ErrNoChange] if there is none.
// It is called again after a conflict.
type plan func() (persistence.Change, error)

// apply commits a plan's change, if it has one, and reports whether it had.
func (c *core) apply(ctx context.Context, p plan) (changed bool, _ error) {
	return retry(func() (bool, error) {
		change, err := p()
		if errors.Is(err, match.ErrNoChange) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		return true, c.commit(ctx, change)
	})
}

// applyBatches applies a plan again and again, until it has nothing left to change. Conflicts never make it give up.
func (c *core) applyBatches(ctx context.Context, nextBatch plan) error {
	for {
		changed, err := c.apply(ctx, nextBatch)
		if !changed || err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}

// edit reads one record, changes it, and commits it if it now differs. If change refuses, edit returns the record as it was.
func edit[R comparable](ctx context.Context, c *core, read func() (R, error), change func(*R) error, put func(R) persistence.Records) (record R, err error) {
	_, err = c.apply(ctx, func() (_ persistence.Change, err error) {
		if record, err = read(); err != nil {
			return persistence.Change{}, err
		}
		changed := record
		if err := change(&changed); err != nil {
			return persistence.Change{}, err
		}
		if changed == record {
			return persistence.Change{}, match.ErrNoChange
		}
		record = changed
		return persistence.Change{Put: put(record)}, nil
	})
	return record, err
}

// timedRecords is how [update] reads and writes a kind of record that can run out of time: matches or tournaments.
type timedRecords[R any] interface {
	load(ctx context.Context, id match.ID) (R, error)
	// expire ends and saves the record if its time is up. Otherwise it returns the record as it is.
	expire(ctx context.Context, record R, now time.Time) (R, error)
	save(ctx context.Context, before, after R) (R, error)
}

// update applies a step to a stored match or tournament. A deadline that has passed is applied first, so a
// late press cannot beat it. If the step is refused or cannot be saved, update returns the record without it.
func update[R any](ctx context.Context, c *core, records timedRecords[R], id match.ID, step func(R, time.Time) (R, error)) (R, error) {
	return retry(func() (R, error) {
		before, err := records.load(ctx, id)
		if err != nil {
			return before, err
		}
		now := c.now()
		if before, err = records.expire(ctx, before, now); err != nil {
			return before, err
		}
		after, err := step(before, now)
		if err == nil {
			after, err = records.save(ctx, before, after)
		}
		switch {
		case errors.Is(err, match.ErrNoChange):
			return before, nil
		case err != nil:
			return before, err
		}
		return after, nil
	})
}

// missing reports whether an error from reading a match or tournament means that it is absent or damaged. It logs damage.
func (c *core) missing(err error, kind string, id match.ID) bool {
	if errors.Is(err, persistence.ErrDamaged) {
		c.log.Error("a "+kind+" cannot be read", kind, id, "err", err)
		return true
	}
	return errors.Is(err, persistence.ErrNotFound)
}

// ignore returns err, or nil if err is the one that is expected.
func ignore(err, expected error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}
