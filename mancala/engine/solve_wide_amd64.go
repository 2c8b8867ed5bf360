package engine

var hasAVX512 = hasAVX2 && supportsAVX512()

// supportsAVX512 reports whether the processor has its F, DQ, BW, VL and VBMI parts.
func supportsAVX512() bool

// lanes is a 512-bit register: eight bytes for each move of a [fan], which mostly stand for the pits of a row.
type lanes [8][8]uint8

// wide fills in a [fan] with AVX-512, for rows of orderPits with up to wideSeeds in play.
// Its fields are the constants that the steps need.
type wide struct {
	pick, reverse, lowest lanes // shuffles: the pit sown to every byte, a row backwards, byte 0 to every byte
	others                lanes // 0xff in each pit but the one sown
	toOurs, toTheirs      lanes // how many seeds it takes to reach each pit from the one sown
	toStore               lanes // the same for the store, in every byte
	toOwnStore            lanes // how many it takes from each pit
	pits                  lanes // 1 in each pit
	chained               lanes // what a pit that ends in the store banks, as in [bankable]
	captor                lanes // the capturing seed, if that is stored too
	pitBit                lanes // a different bit in each pit
	index                 [8]uint64
	laps, rest            [64]uint8  // by seeds sown: the laps before the last, and the seeds left for that one
	landing               [128]uint8 // [landings], as a pitBit
	ways                  [orderPits][wideSeeds + 1]uint32
	rows                  [wideSeeds + 1]uint32

	first      *[maxSeeds + 1][256]uint64
	levels     *[]uint8
	small      *uint64
	weights    *[2][inputs][orderUnits]int16
	tabled     int
	smallSeeds int
	classic    uint8 // 0xff or 0
}

// newWide returns nil if the processor or the rows do not suit.
func newWide(p *prover) *wide {
	if !hasAVX512 || p.sower.pits != orderPits {
		return nil
	}
	const lap, never, zero = 2*orderPits + 1, 0x7f, 0x80
	w := &wide{
		first: &p.number.first, levels: &p.table.levels[0], small: &p.cache.small[0], weights: &p.ordering.units,
		tabled: p.table.seeds(), smallSeeds: p.cache.smallSeeds,
	}
	if p.sower.classic {
		w.classic = 0xff
	}
	for i := range uint8(8) {
		w.index[i] = uint64(i)
		half := i % 2 * 8 // a shuffle counts within a pair of lanes
		for j := range uint8(8) {
			w.pick[i][j], w.lowest[i][j], w.reverse[i][j], w.toStore[i][j] = i, half, zero, i+1
			w.toOurs[i][j], w.toTheirs[i][j], w.toOwnStore[i][j] = never, never, never
			if j < orderPits {
				w.reverse[i][j] = half + orderPits - 1 - j
				w.toOurs[i][j], w.toTheirs[i][j], w.toOwnStore[i][j] = (i+lap-1-j)%lap+1, i+1+orderPits-j, j+1
				w.pits[i][j], w.chained[i][j], w.captor[i][j], w.pitBit[i][j] = 1, min(j+1, 2), 1&^w.classic, 1<<j
			}
			if j != i {
				w.others[i][j] = 0xff
			}
		}
	}
	for seeds := range uint8(wideSeeds) {
		w.laps[seeds+1], w.rest[seeds+1] = seeds/lap, seeds%lap+1
	}
	for i := range orderPits {
		for seeds, mark := range landings[i] {
			w.landing[16*i+seeds] = 1 << lowest(mark) // no mark gives 8, and so no bit
		}
	}
	for seeds := range w.rows {
		w.rows[seeds] = uint32(p.number.rows[seeds])
		for k := range w.ways {
			w.ways[k][seeds] = uint32(p.number.ways[k][seeds])
		}
	}
	return w
}

// spread is [prover.spread].
func (w *wide) spread(f *fan, at *branch, need int) { spreadAVX512(w, f, at, need) }

// rank is [prover.rank]. Some move must be open.
func (w *wide) rank(f *fan, at *branch, need int) { rankAVX512(w, f, at, need) }

// consult is [prover.consult] for the open moves that are not far.
func (w *wide) consult(f *fan, seeds, need int) { consultAVX512(w, f, seeds, need) }

//go:noescape
func spreadAVX512(w *wide, f *fan, at *branch, need int)

//go:noescape
func rankAVX512(w *wide, f *fan, at *branch, need int)

//go:noescape
func consultAVX512(w *wide, f *fan, seeds, need int)
