//go:build generate

package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"mancalabot/mancala"
)

// playedOut returns the position in which random play from the standard start first has at most that many seeds in play.
func playedOut(random *rand.Rand, rules mancala.Rules, seeds int) mancala.Position {
	for {
		p, _ := mancala.Start(rules, orderPits, 4)
		for !p.Over() && pack(p).seeds() > seeds {
			legal := p.Legal()
			p, _, _ = p.Play(legal[random.IntN(len(legal))])
		}
		if !p.Over() {
			return p
		}
	}
}

// option is a move of a choice, with the logarithm of the nodes that trying it first costs.
type option struct {
	on   activeInputs
	kind uint8
	cost float64
}

// measureChoice searches every move of a board whose mover gets need, each in an empty cache.
func measureChoice(p *prover, at branch, need int, nodes uint64) (options []option) {
	var failed []int
	best := math.Inf(1)
	p.observe = func(*branch, int, int, uint64) { p.team.stop.Store(p.nodes > 3*nodes+20) }
	for left := occupied(at.board.us); left != 0; left &= left - 1 {
		next, gain, again, over := p.sower.move(at.board, lowest(left))
		if over {
			continue
		}
		c := branch{board: next, seeds: at.seeds - gain, index: lowest(left), again: again}
		var in orderInputs
		in.describe(&at, &c, need)
		o := option{on: in.list(), kind: in.kind}
		clear(p.cache.buckets)
		clear(p.cache.small)
		p.nodes = 0
		p.team.stop.Store(false)
		share := p.try(at.board, c.index, need)
		o.cost = float64(p.nodes + 1)
		if share < need || p.team.stop.Load() {
			failed = append(failed, len(options))
		} else {
			best = min(best, o.cost)
		}
		options = append(options, o)
	}
	if len(failed) == len(options) || len(options) < 2 {
		return nil
	}
	for _, i := range failed {
		options[i].cost += 1.3 * best
	}
	for i := range options {
		options[i].cost = math.Log(options[i].cost / best)
	}
	return options
}

// measureChoices samples the boards that real searches prove, the dearer ones more often.
func measureChoices(random *rand.Rand, rules mancala.Rules, o *ordering, count int) (choices [][]option) {
	// A long search soon knows the smallest boards, so they should cost nothing here either.
	const knownSeeds = 9
	table := newEndgames(sowerFor(rules, orderPits))
	for range knownSeeds {
		_ = table.grow(context.Background(), 1) // fails only if its context ends
	}
	sized := func(size int64) *prover {
		p := newProver(rules, table, newProofCache(size, orderPits, false))
		p.team, p.ordering = new(team), o
		p.wide = newWide(p)
		return p
	}
	outer, inner := sized(4<<20), sized(16<<10)
	outer.observe = func(at *branch, need, share int, nodes uint64) {
		if share >= need && nodes > 1 && nodes < 1500 && random.Float64()*60 < math.Sqrt(float64(nodes)) {
			if options := measureChoice(inner, *at, need, nodes); options != nil {
				choices = append(choices, options)
			}
		}
		outer.team.stop.Store(outer.nodes > 30000)
	}
	for len(choices) < count {
		b := pack(playedOut(random, rules, 26+random.IntN(22)))
		outer.nodes = 0
		outer.team.stop.Store(false)
		moves := outer.rootMoves(b)
		outer.try(b, moves[random.IntN(min(2, len(moves)))], b.seeds()/2-2+random.IntN(6))
	}
	return choices
}

// network is an [ordering] before it is rounded.
type network [2][inputs][orderUnits]float32

// learn takes one step down the expected cost of a choice, and toward its cheapest moves.
func (n *network) learn(options []option, rate float64) {
	var units [orderPits][orderUnits]float32
	var odds, wanted [orderPits]float64
	var allOdds, allWanted, expected float64
	for k, o := range options {
		u := &units[k]
		for _, input := range o.on {
			w := &n[o.kind][input]
			for j := 0; j < orderUnits; j += 4 {
				u[j], u[j+1], u[j+2], u[j+3] = u[j]+w[j], u[j+1]+w[j+1], u[j+2]+w[j+2], u[j+3]+w[j+3]
			}
		}
		var rank float32
		for j, sum := range u {
			u[j] = float32(int(1-math.Float32bits(sum)>>31) * (1 - j/(orderUnits/2)*2)) // the rank's slope
			rank += u[j] * sum
		}
		odds[k], wanted[k] = math.Exp(float64(rank)), math.Exp(-4*o.cost)
		allOdds, allWanted, expected = allOdds+odds[k], allWanted+wanted[k], expected+odds[k]*o.cost
	}
	for k, o := range options {
		chance, u := odds[k]/allOdds, &units[k]
		step := float32(rate * (chance*(expected/allOdds-o.cost) + 0.15*(wanted[k]/allWanted-chance)))
		for _, input := range o.on {
			w := &n[o.kind][input]
			for j := 0; j < orderUnits; j += 4 {
				w[j], w[j+1], w[j+2], w[j+3] = w[j]+step*u[j], w[j+1]+step*u[j+1], w[j+2]+step*u[j+2], w[j+3]+step*u[j+3]
			}
		}
	}
}

// FitOrdering returns new weights for the network that orders the solver's moves, starting from those given.
// Each round measures perRound more choices, in searches that use the weights of the round before.
func FitOrdering(rules mancala.Rules, present []byte, rounds, perRound int) []byte {
	const scale = 64
	weights := slices.Clone(present)
	random, n := rand.New(rand.NewPCG(1, uint64(perRound))), new(network)
	weight := func(i int) *float32 { return &n[i/orderUnits/inputs][i/orderUnits%inputs][i%orderUnits] }
	o := newOrdering(string(weights))
	for i, w := range weights {
		*weight(i) = (float32(int8(w)) + float32(random.NormFloat64())) / scale
	}
	var choices [][]option
	for range rounds {
		choices = append(choices, measureChoices(random, rules, o, perRound)...)
		for _, rate := range []float64{0.006, 0.004, 0.002, 0.0007} {
			for _, i := range random.Perm(len(choices)) {
				n.learn(choices[i], rate)
			}
		}
		for i := range weights {
			weights[i] = byte(int8(max(-127, min(127, math.Round(float64(*weight(i))*scale)))))
		}
		o = newOrdering(string(weights))
	}
	return weights
}
