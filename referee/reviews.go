package referee

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
	"mancalabot/referee/internal/search"
)

// briefWait is how long a first reply waits for a search, which leaves time to say that the bot is still working.
// The caller then asks again with patient set, and waits until the search ends.
const briefWait = 1500 * time.Millisecond

// gameKey names a game by its moves, since those alone decide its review.
type gameKey struct {
	start mancala.Position
	moves string
}

func keyOf(g mancala.Game) gameKey { return gameKey{g.Start(), g.Moves()} }

type retryKey struct {
	gameKey
	ply, pit int
}

// Ahead reports whether an error means only that a hint, review or retry is not ready yet, and how many are ahead of it.
func (c *computer) Ahead(err error) (int, bool) {
	working, ok := errors.AsType[search.StillWorking](err)
	return working.Ahead, ok
}

func (c *computer) giveUp(patient bool) <-chan time.Time {
	if patient {
		return nil
	}
	return c.clock.After(briefWait)
}

// Review analyses a finished game for a user. Unless patient is set it waits only briefly, and may then fail with an
// error for which Ahead reports true.
func (c *computer) Review(ctx context.Context, user match.UserID, g mancala.Game, patient bool) (engine.Report, error) {
	return c.review(ctx, user, g, c.giveUp(patient))
}

func (c *computer) review(ctx context.Context, user match.UserID, g mancala.Game, giveUp <-chan time.Time) (engine.Report, error) {
	return c.reviews.Ask(ctx, user, keyOf(g), giveUp, guarded(func(ctx context.Context) (engine.Report, error) { return engine.Review(ctx, g) }))
}

// Hint finds the best move in a game's position. It waits as Review does.
func (c *computer) Hint(ctx context.Context, user match.UserID, g mancala.Game, patient bool) (engine.Advice, error) {
	return c.hints.Ask(ctx, user, keyOf(g), c.giveUp(patient), guarded(func(ctx context.Context) (engine.Advice, error) { return engine.Advise(ctx, g) }))
}

// Retry judges a pit in place of one of a game's moves, in agreement with its review. Pit 0 stands for the review's
// best. It waits as Review does.
func (c *computer) Retry(ctx context.Context, user match.UserID, g mancala.Game, ply, pit int, patient bool) (engine.Retry, error) {
	if _, _, err := g.At(ply).Play(pit); pit != 0 && err != nil {
		return engine.Retry{}, match.ErrNoPuzzle
	}
	giveUp := c.giveUp(patient)
	report, err := c.review(ctx, user, g, giveUp)
	if err != nil {
		return engine.Retry{}, err
	}
	if pit == 0 {
		pit = report.Moves[ply].Best
	}
	return c.retries.Ask(ctx, user, retryKey{keyOf(g), ply, pit}, giveUp, guarded(func(ctx context.Context) (engine.Retry, error) {
		return report.Retry(ctx, g, ply, pit)
	}))
}

// guarded turns a panic in a search into an error, since the search has a goroutine of its own.
func guarded[V any](search func(context.Context) (V, error)) func(context.Context) (V, error) {
	return func(ctx context.Context) (answer V, _ error) {
		err := catchPanic(func() (err error) {
			answer, err = search(ctx)
			return err
		})
		return answer, err
	}
}
