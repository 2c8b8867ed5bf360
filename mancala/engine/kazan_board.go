package engine

import (
	"sync"

	"mancalabot/mancala"
)

// Togyzkumalak and Bestemshe are called the kazan games here, after the name of their stores. Nine pits do not
// fit a [board], so they have their own board, search and evaluation.

// The longest row and the most seeds in a kazan game.
const (
	kazanPits  = 9
	kazanTotal = 2 * kazanPits * kazanPits
)

// kazanBoard is the seeds in play, seen from the side to move. A pit's index is its number less one.
type kazanBoard struct {
	us, them uint64 // a byte for each of the first eight pits
	// The low byte is the ninth pit. The high byte is the number of the tuzdyk in that row, or 0.
	usEnd, themEnd uint16
}

func packKazan(p mancala.Position) kazanBoard {
	row := func(side mancala.Side) (first uint64, end uint16) {
		for pit := kazanPits - 1; pit >= 1; pit-- {
			first = first<<8 | uint64(p.Seeds(side, pit))
		}
		return first, uint16(p.Tuzdyk(side)<<8 | p.Seeds(side, kazanPits))
	}
	var b kazanBoard
	b.us, b.usEnd = row(p.Turn())
	b.them, b.themEnd = row(p.Turn().Other())
	return b
}

// rows returns the seeds in the mover's row and in the opponent's.
func (b kazanBoard) rows() (ours, theirs int) {
	return rowSum(b.us) + int(uint8(b.usEnd)), rowSum(b.them) + int(uint8(b.themEnd))
}

// at returns the seeds at an index of the mover's row.
func (b kazanBoard) at(i int) uint8 {
	if i == kazanPits-1 {
		return uint8(b.usEnd)
	}
	return uint8(b.us >> (8 * i & 63))
}

// ends reports whether the game is over on b, whose mover's store is lead seeds ahead, other than by repetition.
func (b kazanBoard) ends(lead int) bool {
	ours, theirs := b.rows()
	// A store holds more than half exactly when it leads by more than is in play.
	return ours == 0 || max(lead, -lead) > ours+theirs
}

// swept returns the mover's lead once each side has taken its own row.
func (b kazanBoard) swept(lead int) int {
	ours, theirs := b.rows()
	return lead + ours - theirs
}

func (b kazanBoard) hash() uint64 {
	return board{b.us, b.them + (uint64(b.usEnd)<<16|uint64(b.themEnd))*0xff51afd7ed558ccd}.hash()
}

// kazanSowing is the effect of lifting some number of seeds from one pit.
type kazanSowing struct {
	us, them       uint64 // added to the rows, less the seeds lifted
	usEnd, themEnd uint16
	landing        uint8 // the number of the opposing pit in which the last seed falls, or 0
}

// kazanSower makes the moves of one kazan game.
type kazanSower struct {
	sowings [kazanPits][256]kazanSowing // by index, then seeds
	tuzdyks bool
}

func kazanSowerOnce(pits int, tuzdyks bool) func() *kazanSower {
	return sync.OnceValue(func() *kazanSower {
		s := &kazanSower{tuzdyks: tuzdyks}
		for i := range pits {
			for seeds := 1; seeds <= kazanTotal; seeds++ {
				s.sowings[i][seeds] = newKazanSowing(pits, i, seeds)
			}
		}
		return s
	})
}

func newKazanSowing(pits, from, seeds int) (w kazanSowing) {
	add := func(at, seeds int) {
		first, end := &w.us, &w.usEnd
		if w.landing = 0; at >= pits {
			at -= pits
			first, end, w.landing = &w.them, &w.themEnd, uint8(at+1)
		}
		if at == kazanPits-1 {
			*end += uint16(seeds)
		} else {
			*first += uint64(seeds) << (8 * at)
		}
	}
	lifted := max(seeds-1, 1) // the first seed stays, unless it is alone
	add(from, -lifted)
	for n := 1; n <= lifted; n++ {
		add((from+n)%(2*pits), 1)
	}
	return w
}

// kazanMasks has, by pit number, that pit's byte among the first eight.
var kazanMasks = [16]uint64{1: 0xff, 0xff << 8, 0xff << 16, 0xff << 24, 0xff << 32, 0xff << 40, 0xff << 48, 0xff << 56}

// sow sows index i, which must hold seeds. next is seen by the opponent, and gain is the change
// in the mover's store less the opponent's.
func (s *kazanSower) sow(b kazanBoard, i int) (next kazanBoard, gain int, captured bool) {
	w := &s.sowings[i][b.at(i)]
	us, them, usEnd, themEnd := b.us+w.us, b.them+w.them, b.usEnd+w.usEnd, b.themEnd+w.themEnd
	given, stored := us&kazanMasks[usEnd>>8&15], them&kazanMasks[themEnd>>8&15]
	us, them, gain = us-given, them-stored, rowSum(stored)-rowSum(given)

	if w.landing == kazanPits {
		if seeds := themEnd & 0xff; seeds%2 == 0 {
			return kazanBoard{them, us, themEnd - seeds, usEnd}, gain + int(seeds), true
		}
		return kazanBoard{them, us, themEnd, usEnd}, gain, false
	}
	pit := them & kazanMasks[w.landing&15]
	seeds := rowSum(pit)
	if seeds == 3 && s.tuzdyks && themEnd>>8 == 0 && uint8(usEnd>>8) != w.landing {
		themEnd |= uint16(w.landing) << 8
	} else if seeds%2 != 0 {
		pit, seeds = 0, 0
	}
	return kazanBoard{them - pit, us, themEnd, usEnd}, gain + seeds, seeds > 0
}
