package main

import (
	"slices"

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

// depthOf returns the lowest depth, up to limit, at which A is seen to win, or
// 0. To spare the solver, it is also 0 if a second move is seen to win, and
// the moves that bank most are never taken as the first.
func depthOf(p mancala.Position, limit int) int {
	if seeds := perfect.InPlay(p); seeds < minSeeds || seeds > perfect.MaxSeeds || len(p.Legal()) < minChoices {
		return 0
	}
	var children []mancala.Position
	most := 0
	for _, pit := range p.Legal() {
		next, _, _ := p.Play(pit) // it is legal
		children, most = append(children, next), max(most, next.Store(mancala.A))
	}
	for depth := 1; depth <= limit; depth++ {
		for i, next := range children {
			if next.Store(mancala.A) == most || !clinches(next, depth-1) {
				continue
			}
			if slices.ContainsFunc(slices.Delete(children, i, i+1), func(other mancala.Position) bool { return clinches(other, depth+1) }) {
				return 0
			}
			return depth
		}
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
