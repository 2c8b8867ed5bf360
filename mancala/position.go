package mancala

import (
	"fmt"
)

// The number of pits in a row, and of seeds in each pit at the start, where the rules let those be chosen.
// See [Rules.Board].
const (
	MinPits     = 3
	MaxPits     = 8
	DefaultPits = 6

	MinSeeds     = 1
	MaxSeeds     = 8
	DefaultSeeds = 4
)

const (
	// maxRow is the longest row under any rules.
	maxRow = 9
	// maxTotal is the most seeds on a board whose size is chosen. On every board, each count fits a byte.
	maxTotal = 2 * MaxPits * MaxSeeds
)

// Position is a board, its rules and the side to move. It is a value: a copy is
// independent, and == compares it. The zero Position is a finished game on a
// board without pits.
type Position struct {
	rows    [2][maxRow]uint8 // by pit number, less one
	stores  [2]uint8
	tuzdyks [2]uint8 // the pit in each side's row that the other side owns, or 0
	pits    uint8
	rules   Rules
	turn    Side
	live    bool
}

// Start returns the opening position with that many pits a side and seeds a pit.
func Start(rules Rules, pits, seeds int) (Position, error) {
	if err := rules.check(); err != nil {
		return Position{}, err
	}
	switch set := ruleSets[rules]; {
	case set.pits != 0 && (pits != set.pits || seeds != set.seeds):
		return Position{}, fmt.Errorf("%v is played only on %d pits of %d seeds", rules, set.pits, set.seeds)
	case set.pits != 0:
	case pits < MinPits || pits > MaxPits:
		return Position{}, fmt.Errorf("a row has %d to %d pits, not %d", MinPits, MaxPits, pits)
	case seeds < MinSeeds || seeds > MaxSeeds:
		return Position{}, fmt.Errorf("a pit starts with %d to %d seeds, not %d", MinSeeds, MaxSeeds, seeds)
	}
	p := Position{rules: rules, pits: uint8(pits), live: true}
	for i := range pits {
		p.rows[A][i], p.rows[B][i] = uint8(seeds), uint8(seeds)
	}
	return p, nil
}

// Rules returns the rule set in force.
func (p Position) Rules() Rules { return p.rules }

// Pits returns the number of pits in each row.
func (p Position) Pits() int { return int(p.pits) }

// Turn returns the side to move, or [A] once the game is over.
func (p Position) Turn() Side { return p.turn }

// Over reports whether the game has ended. All seeds are then in the stores.
func (p Position) Over() bool { return !p.live }

// Seeds returns the number of seeds in a side's pit, or 0 if there is no such pit.
func (p Position) Seeds(side Side, pit int) int {
	if side > B || pit < 1 || pit > p.Pits() {
		return 0
	}
	return int(p.rows[side][pit-1])
}

// Tuzdyk returns the pit in a side's row that belongs to the other side, or 0 if there is none.
// Every seed that enters it goes to its owner's store. Only [Togyzkumalak] has such pits.
func (p Position) Tuzdyk(side Side) int {
	if side > B {
		return 0
	}
	return int(p.tuzdyks[side])
}

// Store returns the number of seeds in a side's store.
func (p Position) Store(side Side) int {
	if side > B {
		return 0
	}
	return int(p.stores[side])
}

// Legal returns the pits that the side to move may sow, lowest first.
// There are none exactly when the game is over.
func (p Position) Legal() []int {
	pits := make([]int, 0, p.pits)
	for pit := 1; pit <= p.Pits(); pit++ {
		if p.refusal(pit) == nil {
			pits = append(pits, pit)
		}
	}
	return pits
}

// Winner returns the side with the larger store once the game is over.
// It reports false for a draw and for an unfinished game.
func (p Position) Winner() (Side, bool) {
	switch {
	case p.live || p.stores[A] == p.stores[B]:
		return A, false
	case p.stores[A] > p.stores[B]:
		return A, true
	}
	return B, true
}

// inRow returns the number of seeds in a side's pits.
func (p *Position) inRow(side Side) int {
	total := 0
	for _, seeds := range &p.rows[side] {
		total += int(seeds)
	}
	return total
}

// Side is one of the two players. It can index an array of two.
type Side uint8

// The two sides. A moves first.
const (
	A Side = iota
	B
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String returns "a" or "b".
func (s Side) String() string {
	switch s {
	case A:
		return "a"
	case B:
		return "b"
	}
	return fmt.Sprintf("Side(%d)", uint8(s))
}

// MarshalText returns "a" or "b", or an error for any other side.
func (s Side) MarshalText() ([]byte, error) {
	if s > B {
		return nil, fmt.Errorf("unknown side number %d", uint8(s))
	}
	return []byte(s.String()), nil
}

// UnmarshalText accepts "a" and "b".
func (s *Side) UnmarshalText(text []byte) error {
	switch string(text) {
	case "a":
		*s = A
	case "b":
		*s = B
	default:
		return fmt.Errorf("unknown side %.20q: want a or b", text)
	}
	return nil
}
