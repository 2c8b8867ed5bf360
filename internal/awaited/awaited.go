// Package awaited lets whoever commits a step ask whether its reply can still arrive.
package awaited

import (
	"context"
	"errors"
)

// ErrTooLate means that the user has been told of a failure, or will have been before a reply could reach them.
var ErrTooLate = errors.New("too late for a reply")

type key struct{}

// With returns a context for work on an interaction. The function may wait for a call to Discord.
func With(ctx context.Context, inTime func() bool) context.Context {
	return context.WithValue(ctx, key{}, inTime)
}

// Check returns ErrTooLate if ctx is that of an interaction that can no longer be answered.
func Check(ctx context.Context) error {
	if inTime, ok := ctx.Value(key{}).(func() bool); ok && !inTime() {
		return ErrTooLate
	}
	return nil
}
