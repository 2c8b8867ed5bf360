package engine

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// owareEndgameSeeds is the most seeds in play that the shared table covers. It takes 5 MB.
const owareEndgameSeeds = 13

// owareEndgames has a byte for every board of a few seeds: by how many the mover
// wins them, if endless play shares them equally. It knows neither the stores
// nor the game's history, so its values are estimates.
type owareEndgames struct {
	values []int8
	ready  atomic.Int32                         // boards of up to this many seeds may be read
	built  [owareEndgameSeeds + 1]chan struct{} // each is closed once ready has reached its index
}

// sharedOwareEndgames returns at once, with a table that fills in the background.
var sharedOwareEndgames = sync.OnceValue(func() *owareEndgames {
	e := newOwareEndgames(owareEndgameSeeds)
	go e.build(owareEndgameSeeds)
	return e
})

func newOwareEndgames(seeds int) *owareEndgames {
	e := &owareEndgames{values: make([]int8, owareBelow[owareRing-1][seeds+1])}
	for i := range e.built {
		e.built[i] = make(chan struct{})
	}
	close(e.built[0])
	return e
}

// upTo waits for the boards of up to that many seeds, and returns a table of only those,
// so that a search does not depend on how far the rest has come. If ctx ends first, it is empty.
func (e *owareEndgames) upTo(ctx context.Context, seeds int) *owareEndgames {
	part := &owareEndgames{values: e.values}
	select {
	case <-e.built[seeds]:
		part.ready.Store(int32(seeds))
	case <-ctx.Done():
	}
	return part
}

// owareBelow counts, at [k][n], the ways to put fewer than n seeds in k+1 pits.
var owareBelow = func() (ways [owareRing][16]int32) {
	for k := range ways {
		for n := 1; n < len(ways[k]); n++ {
			ways[k][n] = int32(n)
			if k > 0 {
				ways[k][n] = ways[k][n-1] + ways[k-1][n]
			}
		}
	}
	return ways
}()

// owareRank numbers the boards without gaps, those of fewer seeds first.
func owareRank(b board) int {
	const sums = 0x010101010101
	us := b.us * sums
	them := (b.them + us>>40&0xff) * sums
	var rank int32
	for k := range owarePits {
		rank += owareBelow[k][us&15] + owareBelow[owarePits+k][them&15]
		us, them = us>>8, them>>8
	}
	return int(rank)
}

// eachOwareBoard adds seeds to the pits of b up to number last, in every way, in order of rank.
func eachOwareBoard(b board, last, seeds int, visit func(board)) {
	var one board
	if last < owarePits {
		one.us = 1 << (8 * last)
	} else {
		one.them = 1 << (8 * (last - owarePits))
	}
	for here := seeds; here >= 0; here-- {
		next := board{b.us + one.us*uint64(here), b.them + one.them*uint64(here)}
		if here == seeds {
			visit(next)
		} else if last > 0 {
			eachOwareBoard(next, last-1, seeds-here, visit)
		}
	}
}

// build starts every value at 0, and revises it whenever a move from it leads
// to one that has changed. Values only move away from 0, so this ends.
func (e *owareEndgames) build(most int) {
	laps := owareLaps()
	settled := make([]bool, len(e.values))
	for seeds := 1; seeds <= most; seeds++ {
		for changed := true; changed; {
			changed = false
			rank := int(owareBelow[owareRing-1][seeds]) - 1
			eachOwareBoard(board{}, owareRing-1, seeds, func(b board) {
				rank++
				if settled[rank] {
					return
				}
				settled[rank] = true
				if rank%1024 == 0 {
					runtime.Gosched()
				}
				if value := e.best(laps, b); value != e.values[rank] {
					e.values[rank], changed = value, true
					laps.unsow(b, func(parent board, _ int) { settled[owareRank(parent)] = false })
				}
			})
		}
		e.ready.Store(int32(seeds))
		close(e.built[seeds])
	}
}

func (e *owareEndgames) best(laps *owareTable, b board) int8 {
	best := -owareTotal
	for i := range owarePits {
		if b.legal(i) {
			next, gain := laps.sow(b, i)
			best = max(best, gain-int(e.values[owareRank(next)]))
		}
	}
	if best == -owareTotal {
		return int8(rowSum(b.us) - rowSum(b.them))
	}
	return int8(best)
}
