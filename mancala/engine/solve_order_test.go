package engine

import (
	"math/rand/v2"
	"testing"

	"mancalabot/mancala"
)

func TestRankIsTheSameOnEveryProcessor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		p := playedAtRandom(newGameOf(t, mancala.Kalah, orderPits, 4), random.IntN(30), random).Position()
		if p.Over() {
			continue
		}
		b := pack(p)
		at := branch{board: b, seeds: b.seeds()}
		c := branch{board: board{b.them, b.us}, seeds: at.seeds, index: lowest(occupied(b.us)), again: random.IntN(2) == 0}
		var in orderInputs
		in.describe(&at, &c, 1+random.IntN(at.seeds))
		for rules, ordering := range orderings {
			if got, want := ordering().rank(&in), ordering().rankByWords(&in); got != want {
				t.Fatalf("%v %+v: rank %d, want %d", rules, in, got, want)
			}
		}
	}
}
