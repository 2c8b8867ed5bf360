package engine

import (
	"bytes"
	"math/bits"
	"slices"
)

// An Oware game ends at the first position that arises twice, and each side then
// takes its own row. So a player is sure of some seeds if they have a strategy
// in which every line either ends with as many, or circles only through positions
// that have as many in their row. This file finds those by retrograde analysis.

// owareStores is what a stretch of play without a capture keeps the same, seen by one player.
type owareStores struct{ seeds, lead int }

// The two roles that the player has on a board. A node is twice the board's
// place among those with as many seeds, plus the role.
const (
	roleMoving = iota
	roleWaiting
)

func owareNode(b board, role int) int {
	return 2*(owareRank(b)-int(owareBelow[owareRing-1][b.seeds()])) + role
}

// owareStrategy is how one player plays every board of one [owareStores]. It
// knows no history: see [owareProofs.holds].
type owareStrategy struct {
	sure []int8  // by node: how many of the seeds in play the player is sure of
	move []uint8 // by board: the index to sow
}

// owareGraph links the boards of one number of seeds by the moves that capture
// nothing and do not end the game.
type owareGraph struct {
	first   []int32 // by board, and one more: where its parents begin
	parents []int32 // eight times a board's place, plus the index sown there
	quiet   []uint8 // by board: a bit for each index that is a link
	rows    []int8  // by board: the seeds in the mover's row
}

func newOwareGraph(seeds int) *owareGraph {
	laps, below := owareLaps(), &owareBelow[owareRing-1]
	size := int(below[seeds+1] - below[seeds])
	g := &owareGraph{make([]int32, 1, size+1), make([]int32, 0, 3*size), make([]uint8, size), make([]int8, 0, size)}
	eachOwareBoard(board{}, owareRing-1, seeds, func(b board) {
		if b.canMove() {
			laps.unsow(b, func(parent board, i int) {
				if _, gain := laps.sow(parent, i); gain == 0 && parent.legal(i) {
					at := int32(owareRank(parent)) - below[seeds]
					g.parents = append(g.parents, 8*at+int32(i))
					g.quiet[at] |= 1 << i
				}
			})
		}
		g.first, g.rows = append(g.first, int32(len(g.parents))), append(g.rows, int8(rowSum(b.us)))
	})
	return g
}

func (g *owareGraph) parentsOf(at int) []int32 { return g.parents[g.first[at]:g.first[at+1]] }

// owareRetrograde works out one [owareStrategy].
type owareRetrograde struct {
	*owareGraph
	owareStrategy
	seeds     int
	exits     owareStrategy // the best that each mover can do by a move that is not a link
	due       []byte        // by node: the last round of attract in which its value can be settled
	unsettled []uint8       // by board: the moves of the chooser's opponent that lead to unsettled values
	queue     []int32
}

// findOwareStrategy needs the strategies for all the stores that a capture can lead to.
func findOwareStrategy(stores owareStores, graph *owareGraph, strategies map[owareStores]*owareStrategy) *owareStrategy {
	size := len(graph.rows)
	f := owareRetrograde{
		owareGraph: graph, owareStrategy: owareStrategy{slices.Repeat([]int8{-1}, 2*size), make([]uint8, size)},
		seeds: stores.seeds, exits: owareExits(stores, graph, strategies),
		due: make([]byte, 2*size), unsettled: make([]uint8, size), queue: make([]int32, 0, size),
	}
	f.attract(roleMoving)

	// Hope for the seeds in the player's row, and keep what can be held for ever.
	forced := slices.Clone(f.sure)
	for at, row := range f.rows {
		f.sure[2*at+roleMoving] = max(f.sure[2*at+roleMoving], row)
		f.sure[2*at+roleWaiting] = max(f.sure[2*at+roleWaiting], int8(f.seeds)-row)
	}
	f.attract(roleWaiting)
	for at := range size {
		for _, link := range f.parentsOf(at) {
			if parent := link>>3*2 + roleMoving; f.sure[parent] > forced[parent] && f.sure[2*at+roleWaiting] >= f.sure[parent] {
				f.move[link>>3] = uint8(link & 7)
			}
		}
	}

	f.attract(roleMoving)
	return &owareStrategy{f.sure, f.move}
}

// attract raises each value to what the player can force play to, or if chooser is
// roleWaiting, lowers it to what the opponent can. It works back from the values that suit
// the chooser best, and notes a move only when it raises one, so the moves make progress.
func (f *owareRetrograde) attract(chooser int32) {
	// A value is settled in one round: those that suit the chooser best in round 0.
	best, step := int8(f.seeds), int8(-1)
	if chooser == roleWaiting {
		best, step = -1, 1
	}
	round := func(value int8) byte { return byte((value - best) * step) }
	for at, quiet := range f.quiet {
		ours, theirs := 2*at+int(chooser), 2*at+int(chooser^1)
		f.due[ours], f.due[theirs] = min(round(f.sure[ours]), round(f.exits.sure[ours])), round(f.sure[theirs])
		f.unsettled[at] = uint8(bits.OnesCount8(quiet))
		if quiet == 0 {
			f.due[theirs] = min(f.due[theirs], round(f.exits.sure[theirs]))
		}
	}

	for now := range byte(f.seeds + 2) {
		value, queue := best+int8(now)*step, f.queue[:0]
		settle := func(node int32, index uint8) {
			if node&1 == roleMoving && value > f.sure[node] {
				f.move[node/2] = index
			}
			f.sure[node], f.due[node], queue = value, now, append(queue, node)
		}
		for node := 0; ; node++ {
			skipped := bytes.IndexByte(f.due[node:], now)
			if skipped < 0 {
				break
			}
			node += skipped
			settle(int32(node), f.exits.move[node/2])
		}
		for n := 0; n < len(queue); n++ {
			role := queue[n]&1 ^ 1
			for _, link := range f.parentsOf(int(queue[n] / 2)) {
				at := link >> 3
				parent := 2*at + role
				switch {
				case f.due[parent] <= now:
				case role == chooser:
					settle(parent, uint8(link&7))
				case f.unsettled[at] > 1:
					f.unsettled[at]--
				case round(f.exits.sure[parent]) <= now:
					settle(parent, uint8(link&7))
				default: // the other side escapes by an exit
					f.due[parent] = min(f.due[parent], round(f.exits.sure[parent]))
				}
			}
		}
		f.queue = queue
	}
}

func owareExits(stores owareStores, graph *owareGraph, strategies map[owareStores]*owareStrategy) owareStrategy {
	size, laps := len(graph.rows), owareLaps()
	exits := owareStrategy{make([]int8, 2*size), make([]uint8, size)}
	// after returns what the player is sure of once a move has changed their lead to that.
	after := func(next board, role, lead int) int {
		switch seeds := next.seeds(); {
		case max(lead, -lead) <= seeds && next.canMove():
			return int(strategies[owareStores{seeds, lead}].sure[owareNode(next, role)])
		case role == roleMoving:
			return rowSum(next.us)
		}
		return rowSum(next.them)
	}
	at := 0
	eachOwareBoard(board{}, owareRing-1, stores.seeds, func(b board) {
		most, least := -1, stores.seeds
		for pits := occupied(b.us); pits != 0; pits &= pits - 1 {
			if i := lowest(pits); graph.quiet[at]>>i&1 == 0 && b.legal(i) {
				next, gain := laps.sow(b, i)
				if share := gain + after(next, roleWaiting, stores.lead+gain); share > most {
					most, exits.move[at] = share, uint8(i)
				}
				least = min(least, after(next, roleMoving, stores.lead-gain))
			}
		}
		exits.sure[2*at+roleMoving], exits.sure[2*at+roleWaiting] = int8(most), int8(least)
		at++
	})
	return exits
}
