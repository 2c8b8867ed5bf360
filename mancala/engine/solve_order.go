package engine

import (
	_ "embed"
	"math/bits"
	"sync"

	"mancalabot/mancala"
)

// orderPits is the length of row that the ordering was fitted to.
const orderPits = 6

// Where each group of an ordering's inputs begins. Of every group, one input is on.
const (
	inOurs   = 0                     // a group for each pit after the move, by seeds
	inTheirs = inOurs + orderPits*16 // the same for the opponent
	inMove   = inTheirs + orderPits*16
	inNeed   = inMove + orderPits*16 // the seeds that the mover still needs
	inSpare  = inNeed + 32           // those that the opponent needs to prevent it
	inThreat = inSpare + 32          // the seeds that the mover could capture next
	inRisk   = inThreat + 16         // those that the opponent could
	inputs   = inRisk + 16

	orderUnits = 32
	orderBytes = 2 * inputs * orderUnits
)

// Each rule set's weights have a signed byte for each unit of each input, for plain moves and
// then extra turns. The command in internal/generate writes them.
var (
	//go:embed solve_order_classic.bin
	classicWeights string
	//go:embed solve_order_kalah.bin
	kalahWeights string
)

// ordering is a network with one hidden layer that ranks moves by how short a
// proof they promise. It can only change the time that a search takes, never a value.
// The first half of its units add to the rank, and the rest subtract.
type ordering struct {
	units [2][inputs][orderUnits]int16
	words [2][inputs][orderUnits / 4]uint64 // the same weights, four to a word
}

var orderings = map[mancala.Rules]func() *ordering{
	mancala.Classic: sync.OnceValue(func() *ordering { return newOrdering(classicWeights) }),
	mancala.Kalah:   sync.OnceValue(func() *ordering { return newOrdering(kalahWeights) }),
}

func newOrdering(weights string) *ordering {
	o := new(ordering)
	for i := range orderBytes {
		input, unit := i/orderUnits, i%orderUnits
		o.units[input/inputs][input%inputs][unit] = int16(int8(weights[i]))
		o.words[input/inputs][input%inputs][unit/4] += uint64(int8(weights[i])) << (unit % 4 * 16)
	}
	return o
}

// orderInputs is what the network sees of one move.
type orderInputs struct {
	ours, theirs uint64    // the capped rows
	rest         [5]uint16 // the other inputs that are on
	kind         uint8     // 1 for an extra turn
}

// landings marks the byte of its own row in which the seeds of a pit end, if any.
var landings = func() (l [orderPits][16]uint64) {
	for i := range l {
		for seeds := 1; seeds <= 2*orderPits; seeds++ {
			if last := (i - seeds + 2*orderPits + 1) % (2*orderPits + 1); last < orderPits {
				l[i][seeds] = 0xff << (8 * last)
			}
		}
	}
	return l
}()

// capped limits each pit of a row to 15 seeds.
func capped(row uint64) uint64 {
	over := (row + 0x7070707070707070) & topBits
	return (row | (over - over>>7)) & 0x0f0f0f0f0f0f0f0f
}

// exposed estimates the seeds of victim that a move from the capped row could capture, up to 15.
func exposed(row, victim uint64) uint16 {
	l := &landings
	reached := l[0][row&15] | l[1][row>>8&15] | l[2][row>>16&15] | l[3][row>>24&15] | l[4][row>>32&15] | l[5][row>>40&15]
	full := occupied(row)
	return uint16(min(rowSum(bits.ReverseBytes64(victim)>>(64-8*orderPits)&reached&^(full-full>>7)), 15))
}

// describe sets the inputs for the move c from at, which falls short of need without ruling it out.
func (in *orderInputs) describe(at, c *branch, need int) {
	ours, theirs := capped(c.board.them), capped(c.board.us)
	if c.again {
		ours, theirs, in.kind = theirs, ours, 1
	}
	in.ours, in.theirs = ours, theirs
	in.rest[0] = inMove + uint16(c.index*16+min(seedsAt(at.board.us, c.index), 15))
	in.rest[1] = inNeed + uint16(min(need-(at.seeds-c.seeds), 31))
	in.rest[2] = inSpare + uint16(min(at.seeds-need, 31))
	in.rest[3] = inThreat + exposed(ours, theirs)
	in.rest[4] = inRisk + exposed(theirs, ours)
}

// activeInputs lists the inputs that are on.
type activeInputs [2*orderPits + len(orderInputs{}.rest)]uint16

func (in *orderInputs) list() (on activeInputs) {
	for i := range orderPits {
		on[2*i] = uint16(inOurs + i*16 + seedsAt(in.ours, i))
		on[2*i+1] = uint16(inTheirs + i*16 + seedsAt(in.theirs, i))
	}
	*(*[len(in.rest)]uint16)(on[2*orderPits:]) = in.rest
	return on
}

// rankByWords is [ordering.rank] for any processor.
func (o *ordering) rankByWords(in *orderInputs) int {
	const zero = 0x8000800080008000 // a unit's top bit is set unless it is negative
	weights := &o.words[in.kind&1]
	var a, b, c, d, e, f, g, h uint64 = zero, zero, zero, zero, zero, zero, zero, zero
	for _, input := range in.list() {
		w := &weights[input]
		a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
	}
	positive := func(units uint64) uint64 { return units & (units&zero - units&zero>>15) }
	total := func(units uint64) int { return int(units * 0x0001000100010001 >> 48) }
	return total(positive(a)+positive(b)+positive(c)+positive(d)) - total(positive(e)+positive(f)+positive(g)+positive(h))
}

// fitted reports whether the network should order the moves from at, rather than [branch.promise].
// It is fitted to small proofs, so misjudges boards on which both sides still need much.
func (p *prover) fitted(at *branch, need int) bool {
	const mostNeeded, fewSeeds = 16, 14
	return p.ordering != nil && min(need, at.seeds-need) <= mostNeeded && (!at.doomed || at.seeds > fewSeeds)
}
