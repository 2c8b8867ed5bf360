package engine

import (
	"math/bits"
	"sync"

	"mancalabot/mancala"
)

// maxSeeds is the most seeds on a [board]. It fits a byte, so adding to one
// pit never carries into the next.
const maxSeeds = 2 * mancala.MaxPits * mancala.MaxSeeds

// board is the seeds in play, seen from the side to move. Each row has a byte
// for each pit, and byte 0 is the pit next to its owner's store, as in
// [mancala.Sow2]: pit number = pits - index. Stores are kept apart.
type board struct{ us, them uint64 }

func pack(p mancala.Position) board {
	var b board
	for pit := 1; pit <= p.Pits(); pit++ {
		b.us = b.us<<8 | uint64(p.Seeds(p.Turn(), pit))
		b.them = b.them<<8 | uint64(p.Seeds(p.Turn().Other(), pit))
	}
	return b
}

// seeds returns the number of seeds in play.
func (b board) seeds() int { return rowSum(b.us + b.them) }

func (b board) hash() uint64 {
	h := b.us*0x9e3779b97f4a7c15 + b.them*0xc2b2ae3d27d4eb4f
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

func rowSum(row uint64) int { return int(row * 0x0101010101010101 >> 56) }

// seedsAt returns the number of seeds at index i of a row.
func seedsAt(row uint64, i int) int { return int(uint8(row >> (i * 8 & 63))) }

// sowing is the effect of lifting some number of seeds from one pit.
type sowing struct {
	us, them uint64 // added to the rows; us also takes away the seeds lifted
	landing  uint64 // the byte of our row where a last seed may capture, or 0
	opposite uint8  // the bit offset of the pit that faces landing
	stored   uint8
	again    bool
}

// sower makes the moves of Kalah, Classic or Simple on rows of one length.
type sower struct {
	sowings [mancala.MaxPits][256]sowing // by index, then seeds; 256 spares a bounds check
	pits    int
	classic bool
}

var sowers [len(ruleSets)][mancala.MaxPits + 1]struct {
	once  sync.Once
	sower *sower
}

// sowerFor returns the shared sower for Kalah, Classic or Simple.
func sowerFor(rules mancala.Rules, pits int) *sower {
	slot := &sowers[rules][pits]
	slot.once.Do(func() { slot.sower = newSower(rules, pits) })
	return slot.sower
}

func newSower(rules mancala.Rules, pits int) *sower {
	s := &sower{pits: pits, classic: ruleSets[rules].classic}
	relays := relayTableFor(pits)
	for i := range pits {
		for seeds := 1; seeds <= maxSeeds; seeds++ {
			r, w := &relays[i][seeds], &s.sowings[i][seeds]
			w.us, w.them, w.stored = r.us, r.them, r.stored
			switch last := int(r.last); {
			case ruleSets[rules].plain:
			case last == 2*pits:
				w.again = true
			case last < pits:
				w.landing, w.opposite = 0xff<<(8*last), uint8(8*(pits-1-last))
			}
		}
	}
	return s
}

// move sows index i of the mover's row, which must hold seeds.
//
// next is seen from the side that moves next, which is the same side if again
// is set. gain is the change in the mover's store less the opponent's. When the
// game is over it includes the sweep, so may be negative, and next is empty.
func (s *sower) move(b board, i int) (next board, gain int, again, over bool) {
	w := &s.sowings[i&7][seedsAt(b.us, i)]
	us, them, gain := b.us+w.us, b.them+w.them, int(w.stored)
	if us&w.landing == w.landing&0x0101010101010101 && w.landing != 0 {
		if taken := them >> (w.opposite & 63) & 0xff; taken != 0 {
			them -= taken << (w.opposite & 63)
			gain += int(taken)
			if !s.classic {
				us &^= w.landing
				gain++
			}
		}
	}
	switch {
	case us == 0 || them == 0:
		if s.classic {
			us, them = them, us
		}
		return board{}, gain + rowSum(us) - rowSum(them), false, true
	case w.again:
		return board{us, them}, gain, true, false
	}
	return board{them, us}, gain, false, false
}

// occupied has the top bit set in each byte of row that holds seeds.
func occupied(row uint64) uint64 { return (row + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080 }

// lowest returns the index of the first pit marked in a result of [occupied].
func lowest(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }
