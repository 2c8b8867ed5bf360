package engine

import (
	"context"
	"slices"

	"mancalabot/mancala"
)

// owareProofSeeds is the most seeds in play that [owareProofs] covers.
// All its strategies together would take 20 MB.
const owareProofSeeds = 10

// owareProofs gives the exact value of an endgame in which what the two players
// are sure of adds up to all the seeds. It finds the strategies for some stores when first asked.
type owareProofs struct {
	strategies map[owareStores]*owareStrategy
	marks      []owareMark
}

func newOwareProofs() *owareProofs {
	return &owareProofs{strategies: map[owareStores]*owareStrategy{}}
}

// solve returns the solution of p, which follows the boards in path without a capture, if it has a proof.
func (o *owareProofs) solve(ctx context.Context, p mancala.Position, path []board) (Solution, bool) {
	b, lead := pack(p), storeLead(p, p.Turn())
	seeds := b.seeds()
	var graphs [owareProofSeeds + 1]*owareGraph
	if seeds > owareProofSeeds || !o.find(ctx, owareStores{seeds, lead}, &graphs) || !o.find(ctx, owareStores{seeds, -lead}, &graphs) {
		return Solution{}, false
	}
	ours, theirs := o.strategies[owareStores{seeds, lead}], o.strategies[owareStores{seeds, -lead}]
	node := owareNode(b, roleMoving)
	share := int(ours.sure[node])
	if share+int(theirs.sure[owareNode(b, roleWaiting)]) < seeds || !o.holds(ours, b, roleMoving, path) || !o.holds(theirs, b, roleWaiting, path) {
		return Solution{}, false
	}
	return Solution{Value: lead + 2*share - seeds, Pit: owarePits - int(ours.move[node/2])}, true
}

// find makes sure of the strategy for those stores, unless ctx ends first.
func (o *owareProofs) find(ctx context.Context, stores owareStores, graphs *[owareProofSeeds + 1]*owareGraph) bool {
	seeds, lead := stores.seeds, stores.lead
	if o.strategies[stores] != nil || max(lead, -lead) > seeds {
		return true
	}
	for gain := 2; gain < seeds; gain++ {
		if !o.find(ctx, owareStores{seeds - gain, lead + gain}, graphs) || !o.find(ctx, owareStores{seeds - gain, lead - gain}, graphs) {
			return false
		}
	}
	if ctx.Err() != nil {
		return false
	}
	if graphs[seeds] == nil {
		graphs[seeds] = newOwareGraph(seeds)
	}
	o.strategies[stores] = findOwareStrategy(stores, graphs[seeds], o.strategies)
	return true
}

// bounds returns the least and the most by which the mover wins the seeds in play
// on b, after the boards in path. It is quicker than solve, and uses only the strategies already found.
func (o *owareProofs) bounds(b board, lead int, path []board) (least, most int) {
	seeds := b.seeds()
	if seeds > owareProofSeeds {
		return -seeds, seeds
	}
	sure := func(role, lead int) (share int) {
		if strategy := o.strategies[owareStores{seeds, lead}]; strategy != nil {
			share = int(strategy.sure[owareNode(b, role)])
			strategy.eachRisk(b, role, path, func(_, row int) { share = min(share, row) })
		}
		return share
	}
	return 2*sure(roleMoving, lead) - seeds, seeds - 2*sure(roleWaiting, -lead)
}

// eachRisk visits the boards in path that could end the game with less than a player
// who has that role on b is sure of, and gives the seeds in the player's row.
func (w *owareStrategy) eachRisk(b board, role int, path []board, visit func(node, row int)) {
	sure := w.sure[owareNode(b, role)]
	for _, earlier := range slices.Backward(path) {
		role ^= 1
		if row := rowSum([...]uint64{roleMoving: earlier.us, roleWaiting: earlier.them}[role]); row < int(sure) {
			// A strategy never leads to where the player is sure of less.
			if node := owareNode(earlier, role); w.sure[node] >= sure {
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

// holds reports whether a player who has that role on b is still sure of what strategy
// says, after the boards in path. It follows the strategy against every reply, up to a capture.
func (o *owareProofs) holds(strategy *owareStrategy, b board, role int, path []board) bool {
	o.marks = append(o.marks[:0], make([]owareMark, len(strategy.sure))...)
	atRisk := false
	strategy.eachRisk(b, role, path, func(node, _ int) { o.marks[node], atRisk = risky, true })

	laps := owareLaps()
	for boards := []board{b}; atRisk && len(boards) > 0; role ^= 1 {
		var after []board
		for _, b := range boards {
			for i := range owarePits {
				if !b.legal(i) || role == roleMoving && i != int(strategy.move[owareNode(b, role)/2]) {
					continue
				}
				if next, gain := laps.sow(b, i); gain == 0 {
					switch mark := &o.marks[owareNode(next, role^1)]; *mark {
					case risky:
						return false
					case unmarked:
						*mark, after = reached, append(after, next)
					case reached:
					}
				}
			}
		}
		boards = after
	}
	return true
}
