package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"mancalabot/mancala"
)

// owareProofSeeds is the most seeds in play that [owareProofs] covers. All its ways together would take 20 MB.
const owareProofSeeds = 10

// owareProofs gives the exact value of an endgame in which what the two players
// are sure of adds up to all the seeds. It finds the ways for some stores when first asked.
type owareProofs struct {
	ways map[owareStores]*owareWay
	// deadline is when to stop finding ways. Those found are kept for the next borrower.
	deadline time.Time
	marks    []owareMark
}

var idleOwareProofs = sync.Pool{New: func() any { return &owareProofs{ways: map[owareStores]*owareWay{}} }}

// solve returns the solution of p, which follows the boards in path without a capture, if it has a proof.
func (o *owareProofs) solve(ctx context.Context, p mancala.Position, path []board) (Solution, bool) {
	b, lead := pack(p), storeLead(p, p.Turn())
	seeds := b.seeds()
	var graphs [owareProofSeeds + 1]*owareGraph
	if seeds > owareProofSeeds || !o.find(ctx, owareStores{seeds, lead}, &graphs) || !o.find(ctx, owareStores{seeds, -lead}, &graphs) {
		return Solution{}, false
	}
	ours, theirs := o.ways[owareStores{seeds, lead}], o.ways[owareStores{seeds, -lead}]
	node := owareNode(b, moving)
	share := int(ours.sure[node])
	if share+int(theirs.sure[owareNode(b, waiting)]) < seeds || !o.holds(ours, b, moving, path) || !o.holds(theirs, b, waiting, path) {
		return Solution{}, false
	}
	return Solution{Value: lead + 2*share - seeds, Pit: owarePits - int(ours.move[node/2])}, true
}

// find makes sure of the way for those stores, and reports whether there was time.
func (o *owareProofs) find(ctx context.Context, stores owareStores, graphs *[owareProofSeeds + 1]*owareGraph) bool {
	seeds, lead := stores.seeds, stores.lead
	if o.ways[stores] != nil || max(lead, -lead) > seeds {
		return true
	}
	for gain := 2; gain < seeds; gain++ {
		if !o.find(ctx, owareStores{seeds - gain, lead + gain}, graphs) || !o.find(ctx, owareStores{seeds - gain, lead - gain}, graphs) {
			return false
		}
	}
	if ctx.Err() != nil || !time.Now().Before(o.deadline) {
		return false
	}
	if graphs[seeds] == nil {
		graphs[seeds] = newOwareGraph(seeds)
	}
	o.ways[stores] = findOwareWay(stores, graphs[seeds], o.ways)
	return true
}

// bounds returns the least and the most by which the mover wins the seeds in play
// on b, after the boards in path. It is quicker than solve, and uses only the ways already found.
func (o *owareProofs) bounds(b board, lead int, path []board) (least, most int) {
	seeds := b.seeds()
	if seeds > owareProofSeeds {
		return -seeds, seeds
	}
	sure := func(part, lead int) (share int) {
		if way := o.ways[owareStores{seeds, lead}]; way != nil {
			share = int(way.sure[owareNode(b, part)])
			way.eachRisk(b, part, path, func(_, row int) { share = min(share, row) })
		}
		return share
	}
	return 2*sure(moving, lead) - seeds, seeds - 2*sure(waiting, -lead)
}

// eachRisk visits the boards in path that could end the game with less than a player
// who has that part on b is sure of, and gives the seeds in the player's row.
func (w *owareWay) eachRisk(b board, part int, path []board, visit func(node, row int)) {
	sure := w.sure[owareNode(b, part)]
	for _, earlier := range slices.Backward(path) {
		part ^= 1
		if row := rowSum([...]uint64{moving: earlier.us, waiting: earlier.them}[part]); row < int(sure) {
			// A way never leads to where the player is sure of less.
			if node := owareNode(earlier, part); w.sure[node] >= sure {
				visit(node, row)
			}
		}
	}
}

type owareMark uint8

const (
	unmarked owareMark = iota
	reached
	risky
)

// holds reports whether a player who has that part on b is still sure of what way
// says, after the boards in path. It follows the way against every reply, up to a capture.
func (o *owareProofs) holds(way *owareWay, b board, part int, path []board) bool {
	o.marks = append(o.marks[:0], make([]owareMark, len(way.sure))...)
	atRisk := false
	way.eachRisk(b, part, path, func(node, _ int) { o.marks[node], atRisk = risky, true })

	laps := owareLaps()
	for boards := []board{b}; atRisk && len(boards) > 0; part ^= 1 {
		var after []board
		for _, b := range boards {
			for i := range owarePits {
				if !b.legal(i) || part == moving && i != int(way.move[owareNode(b, part)/2]) {
					continue
				}
				if next, gain := laps.sow(b, i); gain == 0 {
					mark := &o.marks[owareNode(next, part^1)]
					if *mark == risky {
						return false
					} else if *mark == unmarked {
						*mark, after = reached, append(after, next)
					}
				}
			}
		}
		boards = after
	}
	return true
}
