package engine

import (
	"context"

	"mancalabot/mancala"
)

// probe asks the solver one question at a time, on one thread, within a budget counted in positions.
// Two probes that are made alike and asked the same questions in the same order give the same findings,
// on any machine. A probe is not safe for concurrent use.
type probe struct{ prover *prover }

// probeAnswer says whether a position is worth as much as was asked.
type probeAnswer int

const (
	probeSpent probeAnswer = iota // the budget ran out first
	probeYes
	probeNo
)

// finding is what [probe.atLeast] found out.
type finding struct {
	answer probeAnswer
	// bound is what was proved, which may be more than was asked: the position is worth at least
	// this after probeYes, and at most this after probeNo.
	bound     int
	pit       int    // after probeYes, a move that is worth at least bound
	positions uint64 // how many were searched, which is never more than the budget
}

// newProbe returns a probe for Kalah or Classic on rows of that many pits, with a cache of at most cacheBytes,
// or minProofCache if that is more.
//
// table may be nil. Otherwise it is for the same rules and rows, and already covers tableSeeds. The probe reads
// no more of it than that, so probes can share a table, and it may grow once newProbe has returned.
func newProbe(rules mancala.Rules, pits int, cacheBytes int64, table *endgames, tableSeeds int) *probe {
	if table == nil {
		table, tableSeeds = newEndgames(sowerFor(rules, pits)), 0
	}
	part := &endgames{sower: table.sower, number: table.number, levels: table.levels[:tableSeeds+1]}
	return &probe{newProver(rules, part, newProofCache(max(cacheBytes, minProofCache), pits, false))}
}

// atLeast finds whether the side to move in p can finish at least value seeds ahead, searching at most budget
// positions. p is an unfinished game with the probe's rules and rows.
//
// What a search proves stays in the cache even if the budget runs out, so asking again carries on the work.
// If ctx ends, atLeast returns its error. Later answers are then still true, but no longer repeatable.
func (pr *probe) atLeast(ctx context.Context, p mancala.Position, value int, budget uint64) (finding, error) {
	if err := ctx.Err(); err != nil {
		return finding{}, err
	}
	b, search := pack(p), pr.prover
	// The mover's value is worst plus twice its share of the seeds in play.
	worst := p.Store(p.Turn()) - p.Store(p.Turn().Other()) - b.seeds()
	need := max(0, (value-worst+1)/2)
	if need > b.seeds() {
		return finding{answer: probeNo, bound: worst + 2*b.seeds()}, nil
	}

	alone := new(team)
	defer context.AfterFunc(ctx, func() { alone.stop.Store(true) })()
	search.team, search.nodes, search.stopAt = alone, 0, budget+1
	ceiling := 0
	for _, move := range search.rootMoves(b) {
		share := search.try(b, move, need)
		if alone.stop.Load() {
			return finding{positions: min(search.nodes, budget)}, ctx.Err()
		}
		if share >= need {
			return finding{probeYes, worst + 2*share, p.Pits() - move, search.nodes}, nil
		}
		ceiling = max(ceiling, share)
	}
	return finding{answer: probeNo, bound: worst + 2*ceiling, positions: search.nodes}, nil
}
