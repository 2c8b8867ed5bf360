package engine

import (
	"sync"

	"mancalabot/mancala"
)

const (
	owarePits  = 6
	owareTotal = 48
)

// ruleSet is how the engine plays one rule set.
type ruleSet struct {
	relays, laps bool // it moves as Avalanche or as Oware does, and not by a [sower]
	passes       bool // its relays end as in Congkak
	evens        bool // it moves as Mangala does
	plain        bool // it has no captures and no extra turns
	classic      bool // a capture leaves the last seed, and the empty row takes the other
	// weights are in searchUnit parts of a seed. They are least-squares fits to
	// the values of deeper searches, on the standard board.
	weights evalTerms

	// Only the kazan games have these, and they use nothing above.
	kazan   func() *kazanSower
	network func() *kazanNetwork
}

var ruleSets = [...]ruleSet{
	mancala.Classic:   {classic: true, weights: evalTerms{seeds: -8, occupied: 53, home: -86, kept: 42, tempo: 112}},
	mancala.Kalah:     {weights: evalTerms{seeds: 1, occupied: 60, home: -5, kept: 43, tempo: 92}},
	mancala.Simple:    {plain: true, weights: evalTerms{seeds: 4, occupied: 45, home: -29, kept: 9, tempo: 10}},
	mancala.Avalanche: {relays: true, weights: evalTerms{seeds: -1, occupied: 44, home: 18, kept: 10, tempo: 298}},
	mancala.Oware:     {laps: true, weights: evalTerms{seeds: 5, occupied: 88, home: -87, kept: 33, tempo: 12}},
	mancala.Congkak:   {relays: true, passes: true, weights: evalTerms{seeds: 6, occupied: -153, home: 86, kept: 20, tempo: 744}},
	mancala.Mangala:   {evens: true, weights: evalTerms{seeds: -21, occupied: 98, home: -140, kept: 9, tempo: 130}},

	mancala.Togyzkumalak: {kazan: kazanSowerOnce(kazanPits, true), network: kazanNetworkOnce(togyzkumalakNetwork)},
	mancala.Bestemshe:    {kazan: kazanSowerOnce(5, false), network: kazanNetworkOnce(bestemsheNetwork)},
}

// variant makes the moves of any rule set on rows of one length.
type variant struct {
	rules  mancala.Rules
	pits   int
	sower  *sower      // Kalah, Classic and Simple
	relays *relayTable // Avalanche, Congkak and Mangala
	laps   *owareTable // Oware
	kazan  *kazanSower // Togyzkumalak and Bestemshe, which [variant.play] does not play

	passes, evens bool // as in [ruleSet]
}

// variantMove is what [sower.move] returns, as one value.
type variantMove struct {
	next        board
	gain        int
	again, over bool
}

func variantOf(p mancala.Position) variant {
	v := variant{rules: p.Rules(), pits: p.Pits()}
	switch set := ruleSets[v.rules]; {
	case set.kazan != nil:
		v.kazan = set.kazan()
	case set.relays || set.evens:
		v.relays, v.passes, v.evens = relayTableFor(v.pits), set.passes, set.evens
	case set.laps:
		v.laps = owareLaps()
	default:
		v.sower = sowerFor(v.rules, v.pits)
	}
	return v
}

// storeLead returns a side's store less the other's.
func storeLead(p mancala.Position, side mancala.Side) int {
	return p.Store(side) - p.Store(side.Other())
}

// seedsInPlay returns the number of seeds in both rows.
func seedsInPlay(p mancala.Position) int {
	ours, theirs := packKazan(p).rows()
	return ours + theirs
}

// legal reports whether index i may be sown.
func (v *variant) legal(b board, i int) bool {
	return b.legal(i) || b.them == 0 && v.passes && seedsAt(b.us, i) > 0
}

// legal reports whether index i may be sown under rules by which an empty row must be fed, or ends the game.
func (b board) legal(i int) bool {
	seeds := seedsAt(b.us, i)
	return seeds > 0 && (b.them != 0 || seeds > i)
}

// play sows a legal index for a mover whose store is lead seeds ahead. Like
// [mancala.Position.Play], it knows nothing of repetition.
func (v *variant) play(b board, i, lead int) (m variantMove) {
	switch {
	case v.sower != nil:
		m.next, m.gain, m.again, m.over = v.sower.move(b, i)
		return m
	case v.evens:
		return v.playMangala(b, i)
	case v.relays != nil:
		return v.playAvalanche(b, i)
	}
	return v.playOware(b, i, lead)
}

// relay is the effect of lifting some number of seeds from one pit.
type relay struct {
	us, them uint64 // added to the rows, less the seeds lifted
	stored   uint8
	last     uint8 // an index into our row followed by theirs, and then the store
}

func (r *relay) setRows(our, their []int) {
	for j := range our {
		r.us += uint64(our[j]) << (8 * j)
		r.them += uint64(their[j]) << (8 * j)
	}
}

// relayTable is indexed by a pit on either side, as in [mancala.Sow2], then by seeds.
type relayTable [2 * mancala.MaxPits][maxSeeds + 1]relay

var relayTables [mancala.MaxPits + 1]struct {
	once  sync.Once
	table *relayTable
}

func relayTableFor(pits int) *relayTable {
	slot := &relayTables[pits]
	slot.once.Do(func() {
		slot.table = new(relayTable)
		lap, rows := 2*pits+1, make([]int, 2*pits)
		for i := range rows {
			for seeds := 1; seeds <= maxSeeds; seeds++ {
				clear(rows)
				rows[i] = seeds
				r := &slot.table[i][seeds]
				r.stored = uint8(mancala.Sow2(rows[:pits], rows[pits:], i))
				r.last = uint8((i + lap - seeds%lap) % lap)
				rows[i] -= seeds
				r.setRows(rows[:pits], rows[pits:])
			}
		}
	})
	return slot.table
}

func (v *variant) playAvalanche(b board, i int) (m variantMove) {
	for seeds := seedsAt(b.us, i); ; {
		r := &v.relays[i][seeds]
		b = board{b.us + r.us, b.them + r.them}
		m.gain += int(r.stored)
		switch i = int(r.last); {
		case i < v.pits:
			seeds = seedsAt(b.us, i)
		case i < 2*v.pits:
			seeds = seedsAt(b.them, i-v.pits)
		default:
			m.again = true
		}
		if m.again || seeds == 1 {
			break
		}
	}
	switch {
	case v.passes:
		return v.endCongkak(b, i, m)
	case b.us == 0 || b.them == 0:
		return variantMove{gain: m.gain + rowSum(b.us) - rowSum(b.them), over: true}
	case m.again:
		m.next = b
	default:
		m.next = board{b.them, b.us}
	}
	return m
}

// owareTable is indexed by a pit of the mover's, then by seeds.
type owareTable [owarePits][owareTotal + 1]relay

var owareLaps = sync.OnceValue(func() *owareTable {
	table := new(owareTable)
	for i := range table {
		var rows [2 * owarePits]int
		at := i
		for seeds := 1; seeds <= owareTotal; seeds++ {
			if at = (at + len(rows) - 1) % len(rows); at == i {
				at = (at + len(rows) - 1) % len(rows)
			}
			rows[at]++
			rows[i]--
			table[i][seeds].last = uint8(at)
			table[i][seeds].setRows(rows[:owarePits], rows[owarePits:])
		}
	}
	return table
})

// sow returns the board after sowing index i, as the opponent sees it, and the seeds captured.
func (t *owareTable) sow(b board, i int) (next board, gain int) {
	r := &t[i][seedsAt(b.us, i)]
	us, them := b.us+r.us, b.them+r.them
	left := them
	for j := int(r.last) - owarePits; j >= 0 && seedsAt(left, j)&^1 == 2; j++ {
		left &^= 0xff << (8 * j & 63)
	}
	if left == 0 {
		return board{them, us}, 0
	}
	return board{left, us}, rowSum(them - left)
}

// unsow visits each board whose seeds lie as on b once index i is sown, before any capture.
func (t *owareTable) unsow(b board, visit func(parent board, i int)) {
	for i := range owarePits {
		for seeds := 1; seedsAt(b.them, i) == 0; seeds++ {
			r := &t[i][seeds]
			parent := board{b.them - r.us, b.us - r.them}
			if (parent.us|parent.them)&topBits != 0 {
				break
			}
			visit(parent, i)
		}
	}
}

func (v *variant) playOware(b board, i, lead int) variantMove {
	next, gain := v.laps.sow(b, i)
	// A store holds more than half exactly when it leads by more than is in play.
	if lead+gain > next.seeds() || !next.canMove() {
		return variantMove{gain: gain + rowSum(next.them) - rowSum(next.us), over: true}
	}
	return variantMove{next: next, gain: gain}
}

func (b board) canMove() bool {
	for i := range owarePits {
		if b.legal(i) {
			return true
		}
	}
	return false
}
