package engine

import (
	"math"
	"math/big"
)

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
