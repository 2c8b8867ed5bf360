package main

import (
	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
)

const (
	half       = mancala.DefaultPits * mancala.DefaultSeeds
	minSeeds   = 8
	minChoices = 3

	// mondayDepth is the greatest depth of a Monday. Each day after is one deeper.
	mondayDepth = 4
)

// depthOf returns the lowest depth, up to limit, at which A is seen to win. It
// is 0 if there is none, or if a second move is seen to win too.
func depthOf(p mancala.Position, limit int) int {
	if seeds := perfect.InPlay(p); seeds < minSeeds || seeds > perfect.MaxSeeds || len(p.Legal()) < minChoices {
		return 0
	}
	for depth := 1; depth <= limit; depth++ {
		if !clinches(p, depth) {
			continue
		}
		// This spares the solver most positions, which are won by several moves.
		wins, banked, most := 0, 0, 0
		for _, pit := range p.Legal() {
			next, _, _ := p.Play(pit)
			most = max(most, next.Store(mancala.A))
			if wins < 2 && clinches(next, depth+1) {
				wins, banked = wins+1, next.Store(mancala.A)
			}
		}
		if wins > 1 || banked == most {
			return 0
		}
		return depth
	}
	return 0
}

// clinches reports whether A can force more than half of the seeds into its
// store within that many moves, by both sides.
func clinches(p mancala.Position, depth int) bool {
	if won := p.Store(mancala.A) > half; won || depth == 0 || p.Store(mancala.B) >= half {
		return won
	}
	ours := p.Turn() == mancala.A
	for pit := p.Pits(); pit > 0; pit-- {
		if p.Seeds(p.Turn(), pit) == 0 {
			continue
		}
		if next, _, err := p.Play(pit); err == nil && clinches(next, depth-1) == ours {
			return ours
		}
	}
	return !ours
}
