package mancala

import (
	"errors"
	"fmt"
)

// The reasons that a move is refused. Test for them with [errors.Is].
var (
	ErrGameOver  = errors.New("the game is over")
	ErrNoSuchPit = errors.New("no such pit")
	ErrEmptyPit  = errors.New("the pit is empty")
	ErrMustFeed  = errors.New("the opponent has no seeds and must be fed")
)

// Play sows a pit of the side to move, and returns the next position and what
// happened. If the move is illegal it returns p and the reason.
//
// A position has no history, so the rule of repetition is left to [Game.Play].
func (p Position) Play(pit int) (Position, Move, error) {
	if err := p.refusal(pit); err != nil {
		return p, Move{}, fmt.Errorf("cannot sow pit %d: %w", pit, err)
	}
	p, m := ruleSets[p.rules].play(p, Move{Side: p.turn, Pit: pit, Seeds: p.Seeds(p.turn, pit)})
	if !m.ExtraTurn {
		p.turn = p.turn.Other()
	}
	if end := p.ending(); end != NotEnded {
		p.finish(end, &m)
	} else if ruleSets[p.rules].ends == atBothRowsEmpty && p.inRow(p.turn) == 0 {
		p.turn, m.Pass, m.ExtraTurn = p.turn.Other(), true, !m.ExtraTurn
	}
	return p, m, nil
}

// refusal returns the reason that pit may not be sown, or nil.
func (p *Position) refusal(pit int) error {
	switch {
	case !p.live:
		return ErrGameOver
	case pit < 1 || pit > p.Pits():
		return ErrNoSuchPit
	case p.rows[p.turn][pit-1] == 0:
		return ErrEmptyPit
	case ruleSets[p.rules].feeding && pit+p.Seeds(p.turn, pit) <= p.Pits() && p.inRow(p.turn.Other()) == 0:
		return ErrMustFeed
	}
	return nil
}

// sow sows from a pit on either side for the side to move, through [Sow2], and
// adds the outcome to m.
func (p *Position) sow(from Place, m *Move) {
	us, them, n := p.turn, p.turn.Other(), p.Pits()
	index := n - from.Pit
	if from.Side == them {
		index += n
	}
	// A lap is both rows and one store, which is counted as index 2n.
	lap := 2*n + 1
	last := (index + lap - p.Seeds(from.Side, from.Pit)%lap) % lap

	var our, their [maxRow]int
	for i := range n {
		our[i], their[i] = int(p.rows[us][n-1-i]), int(p.rows[them][n-1-i])
	}
	stored := Sow2(our[:n], their[:n], index)
	for i := range n {
		p.rows[us][n-1-i], p.rows[them][n-1-i] = uint8(our[i]), uint8(their[i])
	}
	p.stores[us] += uint8(stored)

	m.Stored += stored
	switch {
	case last < n:
		m.Last = Place{us, n - last}
	case last < 2*n:
		m.Last = Place{them, 2*n - last}
	default:
		m.Last = Place{Side: us}
	}
}

// capture moves the seeds in a pit to the mover's store.
func (p *Position) capture(from Place, m *Move) {
	seeds := p.rows[from.Side][from.Pit-1]
	p.rows[from.Side][from.Pit-1] = 0
	p.stores[m.Side] += seeds
	m.Captured += int(seeds)
	if from.Side == m.Side {
		m.TookLast = true
	} else {
		m.capturedFrom[from.Pit-1] = true
	}
}

// captureOpposite captures the pit that faces the last seed, if that seed fell in an empty pit of the mover's.
func (p *Position) captureOpposite(m *Move) {
	opposite := Place{m.Side.Other(), p.Pits() + 1 - m.Last.Pit}
	if m.Last.Side == m.Side && p.Seeds(m.Side, m.Last.Pit) == 1 && p.Seeds(opposite.Side, opposite.Pit) > 0 {
		p.capture(opposite, m)
	}
}

// ending returns the reason, if any, that play cannot go on from p.
func (p *Position) ending() End {
	a, b := p.inRow(A), p.inRow(B)
	switch set := ruleSets[p.rules]; {
	case set.ends == atEitherRowEmpty && (a == 0 || b == 0), set.ends == atBothRowsEmpty && a+b == 0:
		return RowEmptied
	case set.ends != atMajority:
		return NotEnded
	case max(p.Store(A), p.Store(B)) > (a+b+p.Store(A)+p.Store(B))/2:
		return Majority
	case !set.feeding && p.inRow(p.turn) == 0:
		return RowEmptied
	}
	for pit := 1; pit <= p.Pits(); pit++ {
		if p.refusal(pit) == nil {
			return NotEnded
		}
	}
	return CannotFeed
}

// finish ends the game and sweeps the rows into the stores.
func (p *Position) finish(end End, m *Move) {
	m.End, m.ExtraTurn = end, false
	m.Swept = [2]int{p.inRow(A), p.inRow(B)}
	if ruleSets[p.rules].emptyRowTakesAll {
		m.Swept[A], m.Swept[B] = m.Swept[B], m.Swept[A]
	}
	p.stores[A] += uint8(m.Swept[A])
	p.stores[B] += uint8(m.Swept[B])
	p.rows, p.turn, p.live = [2][maxRow]uint8{}, A, false
}
