package engine

import (
	"math"
	"math/bits"
)

// fan is the moves from one board, and what is known of them so far. Its arrays are by the index of the pit sown,
// and its sets have a bit for each index.
//
// The steps in this file fill it in one move at a time. Those in solve_wide_amd64.s do all moves at once, and
// must give the same results, so that a search takes the same course on every processor.
type fan struct {
	us, them [8]uint64 // the board after the move
	number   [8]uint64
	seeds    [8]int64
	known    [8]proof
	// turn is higher for a move that should be tried sooner, and has its index in the lowest three bits.
	turn [8]int64
	// entry is the address of the board's byte in the table or the cache.
	entry [8]uint64 //nolint:unused // only the wide steps use it

	open  uint8 // the moves that may or may not get what the mover needs
	again uint8 // the extra turns
	far   uint8 // the moves whose boards are in the cache's buckets, if anywhere
	// least is the best share that some move is sure of, and ceiling the most that a move no longer open could get.
	least, ceiling int

	child branch // the move being searched
}

// tried is the turn of a move that is not to be searched.
const tried = math.MinInt64

func (f *fan) branch(i int) branch {
	i &= 7
	return branch{
		board: board{f.us[i], f.them[i]}, number: f.number[i], known: f.known[i],
		seeds: int(f.seeds[i]), index: i, again: f.again>>i&1 != 0,
	}
}

// bound notes that move i gets between least and most.
func (f *fan) bound(i, least, most, need int) {
	f.least = max(f.least, least)
	if most < need {
		f.ceiling = max(f.ceiling, most)
		f.open &^= 1 << i
		f.turn[i] = tried
	}
}

// next returns the index of the move to try next, and its turn.
func (f *fan) next() (i int, turn int64) {
	t := &f.turn
	turn = max(max(t[0], t[1]), max(t[2], t[3]), max(max(t[4], t[5]), max(t[6], t[7])))
	return int(turn & 7), turn
}

// spread makes every move from at, and closes those that plainly fall short. If one plainly gets need, only
// f.least is of use. Otherwise the cache entries start to load, so that the waits for them overlap.
func (p *prover) spread(f *fan, at *branch, need int) {
	b, seeds := at.board, at.seeds
	f.open, f.again, f.far, f.least, f.ceiling = 0, 0, 0, 0, 0
	f.turn = [8]int64{tried, tried, tried, tried, tried, tried, tried, tried}
	for left := occupied(b.us); left != 0; left &= left - 1 {
		i := lowest(left) & 7
		next, gain, again, over := p.sower.move(b, i)
		least, most := gain, seeds
		switch {
		case over:
			least = (seeds + gain) / 2
			most = least
		case again:
			least += bankable(next.us)
			f.again |= 1 << i
		default:
			most -= bankable(next.us)
		}
		f.us[i], f.them[i], f.seeds[i] = next.us, next.them, int64(seeds-gain)
		f.open |= 1 << i
		f.bound(i, least, most, need)
	}
	if f.least >= need {
		return
	}
	for left := f.open; left != 0; left &= left - 1 {
		i := bits.TrailingZeros8(left) & 7
		c := branch{board: board{f.us[i], f.them[i]}, seeds: int(f.seeds[i]), index: i, again: f.again>>i&1 != 0}
		f.number[i] = p.number.of(c.board, c.seeds)
		switch {
		case c.seeds <= p.table.seeds():
			p.touched += *p.table.slot(c.seeds, f.number[i])
		case c.seeds <= p.cache.smallSeeds:
			prefetch(&p.cache.small[f.number[i]/8])
		default:
			f.far |= 1 << i
		}
		f.turn[i] = int64(c.promise(seeds)<<3 | i)
	}
}

// rank orders the open moves by the network.
func (p *prover) rank(f *fan, at *branch, need int) {
	for left := f.open; left != 0; left &= left - 1 {
		c := f.branch(bits.TrailingZeros8(left))
		var in orderInputs
		in.describe(at, &c, need)
		f.turn[c.index] = int64(p.ordering.rank(&in)<<3 | c.index)
	}
}

// consult bounds those moves by what the table and the cache know.
func (p *prover) consult(f *fan, moves uint8, seeds, need int) {
	for ; moves != 0; moves &= moves - 1 {
		i := bits.TrailingZeros8(moves) & 7
		left := int(f.seeds[i])
		if left <= p.table.seeds() {
			share := int(*p.table.slot(left, f.number[i])) - 1
			f.known[i] = newProof(share, left-share, 0)
		} else {
			f.known[i] = p.cache.find(left, f.number[i])
		}
		ours, theirs := f.known[i].ours(), f.known[i].theirs()
		if f.again>>i&1 == 0 {
			ours, theirs = theirs, ours
		}
		f.bound(i, seeds-left+ours, seeds-theirs, need)
	}
}
