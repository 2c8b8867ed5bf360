package mancala

import (
	"fmt"
	"slices"
)

// Game is a start position and the moves played from it. It is immutable:
// playing returns a new Game, which nothing done to its parent can change.
type Game struct {
	start Position
	plies []ply
}

type ply struct {
	move  Move
	after Position
}

// maxReserved bounds the memory that Replay sets aside for moves it has not checked.
const maxReserved = 1024

// NewGame returns a game in which no move has been played.
func NewGame(start Position) Game { return Game{start: start} }

// Start returns the position before the first move.
func (g Game) Start() Position { return g.start }

// Position returns the position after the last move.
func (g Game) Position() Position { return g.At(g.Len()) }

// Len returns the number of moves played. An extra turn is a move of its own.
func (g Game) Len() int { return len(g.plies) }

// At returns the position after that many moves, limited to 0 through Len.
func (g Game) At(ply int) Position {
	if ply = min(ply, g.Len()); ply <= 0 {
		return g.start
	}
	return g.plies[ply-1].after
}

// Moves returns the pits sown so far, one digit each.
func (g Game) Moves() string {
	digits := make([]byte, g.Len())
	for i := range g.plies {
		digits[i] = '0' + byte(g.plies[i].move.Pit)
	}
	return string(digits)
}

// History returns what each move did, in a new slice.
func (g Game) History() []Move {
	moves := make([]Move, g.Len())
	for i := range g.plies {
		moves[i] = g.plies[i].move
	}
	return moves
}

// Play is [Position.Play], and also ends the game when a position arises for the second
// time, under the rules that end at a majority. If the move is illegal it returns g and the reason.
func (g Game) Play(pit int) (Game, Move, error) {
	next, err := g.next(pit)
	if err != nil {
		return g, Move{}, err
	}
	g.plies = slices.Concat(g.plies, []ply{next}) // append would reserve twice the room, and no later move may use it
	return g, next.move, nil
}

// Replay plays on from g through moves, one digit each. If one is illegal it
// returns g, and an error that counts that move from the start of the game.
func (g Game) Replay(moves string) (Game, error) {
	played := Game{g.start, slices.Grow(slices.Clip(g.plies), min(len(moves), maxReserved))}
	for _, digit := range moves {
		if digit < '0' || digit > '9' {
			return g, fmt.Errorf("move %d: cannot sow %q: %w", played.Len()+1, digit, ErrNoSuchPit)
		}
		next, err := played.next(int(digit - '0'))
		if err != nil {
			return g, fmt.Errorf("move %d: %w", played.Len()+1, err)
		}
		played.plies = append(played.plies, next)
	}
	return played, nil
}

func (g Game) next(pit int) (ply, error) {
	p, m, err := g.Position().Play(pit)
	if err == nil && ruleSets[p.rules].ends == atMajority && g.repeats(p) {
		p.finish(Repetition, &m)
	}
	return ply{m, p}, err
}

// repeats reports whether p, the next position of a game that ends at a majority, has arisen
// before. Turns alternate and stores only grow, so it need look only at every
// other position since the last capture.
func (g Game) repeats(p Position) bool {
	for i := g.Len() - 1; i >= 0; i -= 2 {
		if earlier := g.At(i); earlier == p || earlier.stores != p.stores {
			return earlier == p
		}
	}
	return false
}
