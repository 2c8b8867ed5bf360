package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"mancalabot/mancala"
)

// The weakest and the strongest level of play.
const (
	MinLevel = 1
	MaxLevel = 5
)

// levelTurnTime leaves a quarter of a second for a machine that is slow to
// schedule the search.
const levelTurnTime = 750 * time.Millisecond

// levelStyle is how one level plays. Its limits are for each move.
type levelStyle struct {
	depth, nodes int
	whim         int  // the most that chance adds to a move's value, in searchUnit parts of a seed
	naive        bool // it judges a position by the stores alone
	top          bool // it has a [winKeeper], or a selective search, where the rules have one
	book         bool // it plays from the opening book
	table        *searchTableSize
}

// The whim of the top levels is under a seed: enough to vary their games, and
// too little to outweigh a proved difference.
var levelStyles = [MaxLevel + 1]levelStyle{
	1: {depth: 1, nodes: searchPoll, whim: 4 * searchUnit, naive: true, table: searchTableSmall},
	2: {depth: 4, nodes: searchPoll, whim: searchUnit * 5 / 2, table: searchTableSmall},
	3: {depth: 7, nodes: 2 * searchPoll, whim: searchUnit * 3 / 2, table: searchTableSmall},
	4: {depth: 12, nodes: 8 * searchPoll, whim: searchUnit * 3 / 4, table: searchTableSmall},
	5: {depth: searchMaxDepth, nodes: 12 << 20, whim: searchUnit / 4, top: true, book: true, table: searchTableLarge},
}

// Turn returns the pits that the computer sows in the mover's whole turn, extra
// turns included. It takes at most a second. Below [MaxLevel], the same state
// of random gives the same turn.
//
// The error is [mancala.ErrGameOver] for a finished game, and ctx's if ctx ends.
func Turn(ctx context.Context, g mancala.Game, level int, random *rand.Rand) ([]int, error) {
	return TurnWithin(ctx, g, level, random, levelTurnTime)
}

// TurnWithin is [Turn] with [MaxLevel] thinking for no longer than about limit.
// The lower levels take a few milliseconds, and play the same whatever the limit.
func TurnWithin(ctx context.Context, g mancala.Game, level int, random *rand.Rand, limit time.Duration) ([]int, error) {
	if level < MinLevel || level > MaxLevel {
		return nil, fmt.Errorf("the level is from %d to %d, not %d", MinLevel, MaxLevel, level)
	}
	if g.Position().Over() {
		return nil, mancala.ErrGameOver
	}
	if level < MaxLevel {
		limit = levelTurnTime
	}
	deadline := time.Now().Add(min(limit, levelTurnTime))
	style := levelStyles[level]
	s := style.searcher(ctx, g.Position())
	defer s.release()
	return style.turn(s, g, deadline, random)
}

func (l levelStyle) searcher(ctx context.Context, p mancala.Position) *searcher {
	if l.top && p.Rules() == mancala.Oware {
		s := newSearcher(ctx, p, searchTableOware)
		s.selective, s.endgames = true, sharedOwareEndgames()
		return s
	}
	s := newSearcher(ctx, p, l.table)
	s.selective = l.top && s.kazan != nil
	if l.naive {
		s.weights, s.network = evalTerms{}, nil
	}
	if l.book {
		s.book = bookFor(p)
	}
	return s
}

func (l levelStyle) turn(s *searcher, g mancala.Game, deadline time.Time, random *rand.Rand) ([]int, error) {
	whim := l.whim
	if ruleSets[s.rules].plain && l.depth > 1 {
		// With nothing to capture, moves differ so little that chance would drown the search.
		whim /= 3
	}
	var keeper *winKeeper
	if l.top && s.pits == bookPits && books[s.rules] != nil {
		keeper = borrowWinKeeper(g)
		defer keeper.release()
	}
	var pits []int
	for again := true; again; {
		legal := g.Position().Legal()
		pit := legal[0]
		if len(legal) > 1 {
			// A third of the time is kept for the keeper, and for extra turns, which this search also prepares.
			q := searchQuery{game: g, ply: g.Len(), limits: searchLimits{l.depth, l.nodes, deadline.Add(-time.Until(deadline) / 3)}}
			if s.selective {
				q.limits.deadline = deadline // these games have no extra turns
			}
			for i := range s.pits {
				q.bias[i] = random.IntN(whim + 1)
			}
			a := s.bestAnswer(q)
			pit = a.pit
			if keeper != nil && !a.proved {
				limits := searchLimits{nodes: max(l.nodes, leastWinNodes), deadline: deadline.Add(-time.Until(deadline) / 2)}
				pit = cmp.Or(keeper.winningPit(s.ctx, g.Position(), pit, limits), pit)
			}
		}
		if err := s.ctx.Err(); err != nil {
			return nil, err
		}
		next, move, err := g.Play(pit)
		if err != nil {
			return nil, fmt.Errorf("search in %v: %w", g.Position(), err)
		}
		g, pits, again = next, append(pits, pit), move.ExtraTurn
	}
	return pits, nil
}
