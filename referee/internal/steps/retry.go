package steps

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"mancalabot/persistence"
)

// Retry runs f again for as long as it loses races.
func Retry[T any](f func() (T, error)) (result T, err error) {
	for range maxAttempts {
		if result, err = f(); !errors.Is(err, persistence.ErrConflict) {
			break
		}
	}
	return result, err
}

// Edit reads a record, changes it and, if that made a difference, commits it.
func Edit[R comparable](ctx context.Context, r *Runner, read func() (R, error), change func(*R), put func(R) persistence.Records) (R, error) {
	return Retry(func() (R, error) {
		before, err := read()
		after := before
		if change(&after); err != nil || after == before {
			return after, err
		}
		return after, r.Store.Commit(ctx, persistence.Change{Put: put(after)})
	})
}

// RecoverAs, when deferred, turns a panic into an error.
func RecoverAs(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
	}
}
