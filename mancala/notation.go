package mancala

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// String returns the position as "A1,..,An/SA/B1,..,Bn/SB T": each side's pits
// and store, then the side to move, which is "-" once the game is over.
// A tuzdyk is written "x".
func (p Position) String() string {
	var text []byte
	for side, end := range [2]byte{A: '/', B: ' '} {
		for i, seeds := range p.rows[side][:p.pits] {
			if i > 0 {
				text = append(text, ',')
			}
			if i+1 == int(p.tuzdyks[side]) {
				text = append(text, 'x')
			} else {
				text = strconv.AppendInt(text, int64(seeds), 10)
			}
		}
		text = append(text, '/')
		text = strconv.AppendInt(text, int64(p.stores[side]), 10)
		text = append(text, end)
	}
	if p.Over() {
		return string(text) + "-"
	}
	return string(text) + p.turn.String()
}

// Parse reads a position exactly as [Position.String] writes it. A board holds
// at most 128 seeds, or under rules with only one board exactly its pits and seeds. A position that
// the rules would already have ended cannot have a side to move.
func Parse(rules Rules, notation string) (Position, error) {
	p, err := parse(rules, notation)
	if err != nil {
		return Position{}, fmt.Errorf("position %.80q: %w", notation, err)
	}
	return p, nil
}

func parse(rules Rules, notation string) (Position, error) {
	p := Position{rules: rules}
	if err := rules.check(); err != nil {
		return p, err
	}
	board, turn, found := strings.Cut(notation, " ")
	if !found || strings.Count(board, "/") != 3 {
		return p, errors.New("want row/store/row/store and the side to move, as in 4,4,4/0/4,4,4/0 a")
	}
	p.live = turn != "-"
	if p.live && p.turn.UnmarshalText([]byte(turn)) != nil {
		return p, fmt.Errorf("the side to move is a, b or -, not %.20q", turn)
	}

	set, fields := ruleSets[rules], strings.Split(board, "/")
	pits, pitsB := strings.Count(fields[0], ",")+1, strings.Count(fields[2], ",")+1
	switch {
	case pits != pitsB:
		return p, fmt.Errorf("the rows differ in length: %d and %d", pits, pitsB)
	case pits < MinPits || pits > max(MaxPits, set.pits):
		return p, fmt.Errorf("a row has %d to %d pits, not %d", MinPits, max(MaxPits, set.pits), pits)
	}
	p.pits = uint8(pits)

	var err error
	for side := range p.rows {
		for i, count := range strings.Split(fields[2*side], ",") {
			if count == "x" && set.tuzdyks && p.tuzdyks[side] == 0 {
				p.tuzdyks[side] = uint8(i + 1)
			} else if p.rows[side][i], err = set.parseCount(count); err != nil {
				return p, err
			}
		}
		if p.stores[side], err = set.parseCount(fields[2*side+1]); err != nil {
			return p, err
		}
	}
	return p, p.check()
}

// most returns how many seeds a board can hold.
func (set *ruleSet) most() int { return max(maxTotal, 2*set.pits*set.seeds) }

func (set *ruleSet) parseCount(text string) (uint8, error) {
	n, err := strconv.ParseUint(text, 10, 8)
	if err != nil || int(n) > set.most() || strconv.FormatUint(n, 10) != text {
		return 0, fmt.Errorf("%.20q is not a number of seeds from 0 to %d", text, set.most())
	}
	return uint8(n), nil
}

// check returns the reason that a well-formed position breaks its rules, or nil.
func (p *Position) check() error {
	inRows := p.inRow(A) + p.inRow(B)
	total := inRows + p.Store(A) + p.Store(B)
	switch set := ruleSets[p.rules]; {
	case total > set.most():
		return fmt.Errorf("a board holds at most %d seeds, not %d", set.most(), total)
	case set.pits != 0 && (p.Pits() != set.pits || total != 2*set.pits*set.seeds):
		return fmt.Errorf("%v has %d pits a side and %d seeds, not %d and %d", p.rules, set.pits, 2*set.pits*set.seeds, p.pits, total)
	case max(p.tuzdyks[A], p.tuzdyks[B]) == p.pits || p.tuzdyks[A] != 0 && p.tuzdyks[A] == p.tuzdyks[B]:
		return errors.New("a tuzdyk cannot be the last pit, or have the same number as the other")
	case !p.live && inRows > 0:
		return errors.New("a finished game has no seeds in its rows")
	case !p.live:
		return nil
	case p.ending() == Majority:
		return errors.New("the game would have ended: a store holds more than half of the seeds")
	case p.ending() == NotEnded && p.inRow(p.turn) == 0:
		return errors.New("the side to move has no seeds, and would have passed")
	case p.ending() == RowEmptied || p.inRow(p.turn) == 0:
		return errors.New("the game would have ended: a row is empty")
	case p.ending() == CannotFeed:
		return errors.New("the game would have ended: the side to move cannot feed the other")
	}
	return nil
}
