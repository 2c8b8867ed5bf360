package engine

import (
	"context"
	"math"
	"math/big"
	"sync"
	"sync/atomic"
)

// endgames holds the exact share of every board with few seeds in play. A
// board's share is how many of those seeds the mover ends up with.
type endgames struct {
	sower  *sower
	number *numbering
	// levels has a byte for each board, by seeds in play: one more than its
	// share, so that 0 can mean not yet known.
	levels [][]uint8
}

func newEndgames(s *sower) *endgames {
	return &endgames{sower: s, number: newNumbering(s.pits), levels: [][]uint8{{1}}}
}

// seeds returns the most seeds in play that the table covers.
func (t *endgames) seeds() int { return len(t.levels) - 1 }

func (t *endgames) slot(seeds int, number uint64) *uint8 {
	return &t.levels[seeds][number-t.number.first[seeds][0]]
}

// grow covers one more seed, or leaves the table as it was if ctx ends first.
//
// A move that banks nothing keeps its seeds in their row. Boards that split
// their seeds differently between the rows thus never depend on each other, and
// each split can go to another thread without a lock.
func (t *endgames) grow(ctx context.Context, threads int) error {
	seeds, pits := len(t.levels), t.sower.pits
	t.levels = append(t.levels, allocate[uint8](int(boardsUpTo(pits, seeds)-boardsUpTo(pits, seeds-1))))
	var taken atomic.Int32
	var group sync.WaitGroup
	for range threads {
		group.Go(func() {
			for ctx.Err() == nil {
				// The even splits are the largest, so they go first.
				fewer := seeds/2 + 1 - int(taken.Add(1))
				if fewer < 1 {
					return
				}
				t.fill(ctx, fewer, seeds-fewer)
				if 2*fewer != seeds {
					t.fill(ctx, seeds-fewer, fewer)
				}
			}
		})
	}
	group.Wait()
	err := ctx.Err()
	if err != nil {
		t.levels[seeds] = nil
		t.levels = t.levels[:seeds]
	}
	return err
}

// fill works out every board with those numbers of seeds in its two rows.
func (t *endgames) fill(ctx context.Context, ours, theirs int) {
	seeds, theirRows := ours+theirs, rowsOf(t.sower.pits, theirs)
	number := t.number.first[seeds][ours]
	for _, us := range rowsOf(t.sower.pits, ours) {
		if ctx.Err() != nil {
			return
		}
		for _, them := range theirRows {
			if slot := t.slot(seeds, number); *slot == 0 {
				*slot = t.work(board{us, them}, seeds)
			}
			number++
		}
	}
}

// work returns the table's byte for b. Its recursion ends because a move that
// banks nothing brings seeds nearer to a store.
func (t *endgames) work(b board, seeds int) uint8 {
	best := 0
	for left := occupied(b.us); left != 0; left &= left - 1 {
		next, gain, again, over := t.sower.move(b, lowest(left))
		if over {
			best = max(best, (seeds+gain)/2)
			continue
		}
		slot := t.slot(seeds-gain, t.number.of(next, seeds-gain))
		if *slot == 0 {
			*slot = t.work(next, seeds-gain)
		}
		share := int(*slot) - 1
		if again {
			best = max(best, gain+share)
		} else {
			best = max(best, seeds-share)
		}
	}
	return uint8(best + 1)
}

// rowsOf lists the rows with exactly that many seeds, in [numbering]'s order.
func rowsOf(pits, seeds int) []uint64 {
	var rows []uint64
	var place func(row uint64, i, left int)
	place = func(row uint64, i, left int) {
		if i == 0 {
			rows = append(rows, row|uint64(left))
			return
		}
		for here := left; here >= 0; here-- {
			place(row|uint64(here)<<(8*i), i-1, left-here)
		}
	}
	place(0, pits-1, seeds)
	return rows
}

// numbering gives every board with rows of one length a number of its own, with
// no gaps: by seeds in play, then by seeds in the mover's row, then by each row's
// rank among rows with as many seeds. The number is a board's place in the
// endgame table, and its exact key in the cache.
//
// Numbers wrap once [boardsUpTo] saturates, and mean nothing from there on.
type numbering struct {
	ways  [8][256]uint64            // ways[k][n]: the rows of k pits with fewer than n seeds
	rows  [256]uint64               // the whole rows with exactly that many seeds
	first [maxSeeds + 1][256]uint64 // by seeds in play, then seeds in the mover's row
	pits  int
}

func newNumbering(pits int) *numbering {
	x := &numbering{pits: pits}
	exactly := [maxSeeds + 1]uint64{1}
	for k := 1; k <= pits; k++ {
		for n := 1; n <= maxSeeds; n++ {
			exactly[n] += exactly[n-1]
			if k < pits {
				x.ways[k][n] = x.ways[k][n-1] + exactly[n-1]
			}
		}
	}
	copy(x.rows[:], exactly[:])
	var next uint64
	for seeds := range x.first {
		for ours := range seeds + 1 {
			x.first[seeds][ours] = next
			next += x.rows[ours] * x.rows[seeds-ours]
		}
	}
	return x
}

// of returns the number of a board that holds that many seeds.
func (x *numbering) of(b board, seeds int) uint64 {
	// Byte k of each product is the sum of the row's bytes up to k.
	u, t := b.us*0x0101010101010101, b.them*0x0101010101010101
	w := &x.ways
	us := w[1][uint8(u)] + w[2][uint8(u>>8)] + w[3][uint8(u>>16)] + w[4][uint8(u>>24)] + w[5][uint8(u>>32)]
	them := w[1][uint8(t)] + w[2][uint8(t>>8)] + w[3][uint8(t>>16)] + w[4][uint8(t>>24)] + w[5][uint8(t>>32)]
	if x.pits > 6 {
		us += w[6][uint8(u>>40)] + w[7][uint8(u>>48)]
		them += w[6][uint8(t>>40)] + w[7][uint8(t>>48)]
	}
	return x.first[seeds][u>>56] + us*x.rows[t>>56] + them
}

// boardsUpTo counts the boards with at most that many seeds in play. It
// saturates at [math.MaxInt64].
func boardsUpTo(pits, seeds int) int64 {
	count := new(big.Int).Binomial(int64(min(seeds, math.MaxInt32))+int64(2*pits), int64(2*pits))
	if !count.IsInt64() {
		return math.MaxInt64
	}
	return count.Int64()
}
