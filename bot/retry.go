package bot

import (
	"context"
	"time"
)

// The pause after a failure doubles from the first of these to the second.
const minRetryPause, maxRetryPause = 10 * time.Second, 10 * time.Minute

// persist tries until it succeeds, or reports false when ctx ends.
func (b *bot) persist(ctx context.Context, what string, try func(context.Context) error) bool {
	for pause := minRetryPause; ; pause = min(2*pause, maxRetryPause) {
		err := try(ctx)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		b.Log.Warn("cannot "+what+"; will try again", "in", pause, "err", err)
		if b.sleep(ctx, pause) != nil {
			return false
		}
	}
}

// sleep waits for d, or returns an error once ctx ends.
func (b *bot) sleep(ctx context.Context, d time.Duration) error {
	if d < 0 {
		return ctx.Err()
	}
	select {
	case <-b.Clock.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
