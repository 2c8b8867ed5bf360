package engine

import (
	"context"
	"time"

	"mancalabot/mancala"
)

const hintTime = 450 * time.Millisecond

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

// Advise searches at full strength for at most about half a second.
//
// The error is [mancala.ErrGameOver] for a finished game, and ctx's if ctx ends.
func Advise(ctx context.Context, g mancala.Game) (Advice, error) {
	if g.Position().Over() {
		return Advice{}, mancala.ErrGameOver
	}
	limits := searchLimits{searchMaxDepth, levelStyles[MaxLevel].nodes, time.Now().Add(hintTime)}
	s := newAnalyst(ctx, g.Position(), limits.deadline)
	defer s.release()
	a := s.bestAnswer(searchQuery{game: g, ply: g.Len(), limits: limits})
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	return Advice{a.pit, a.score()}, nil
}
