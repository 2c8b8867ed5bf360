package engine

import (
	"context"

	"mancalabot/mancala"
)

var hintBudget = budget{proofs: 3 << 19, searches: 3 << 19, cache: 16 << 20, oware: 10}

// Score is an expected final store difference.
type Score struct {
	Seeds int
	Exact bool // proved for best play by both sides, not estimated
}

// Advice is the best move found, and its score for the side to move.
type Advice struct {
	Pit   int
	Score Score
}

// Advise proves a best move if that is cheap, and otherwise estimates one. A game always
// gets the same advice, on any machine. That takes up to about a second and 32 MB.
//
// The error is [mancala.ErrGameOver] for a finished game, and ctx's if ctx ends.
func Advise(ctx context.Context, g mancala.Game) (Advice, error) {
	if g.Position().Over() {
		return Advice{}, mancala.ErrGameOver
	}
	a := newAnalyst(ctx, g.Position(), hintBudget)
	defer a.release()
	a.margin = false
	advice := a.advise(g)
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	return advice, nil
}
