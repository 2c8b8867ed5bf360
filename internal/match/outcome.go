package match

import "mancalabot/mancala"

// Outcome is a result as one player sees it. The numbers are stored in indexes, so never change them.
type Outcome uint8

// NoOutcome is the outcome of a game with no result.
const (
	NoOutcome Outcome = iota
	Loss
	Draw
	Win
)

// Outcome returns the match's result as one side sees it.
func (m Match) Outcome(side mancala.Side) Outcome { return m.Result.Outcome(side) }

// Outcome returns the result as one side sees it.
func (r Result) Outcome(side mancala.Side) Outcome {
	switch r {
	case NoResult:
		return NoOutcome
	case Drawn:
		return Draw
	case wonBy(side):
		return Win
	default:
		return Loss
	}
}

// Points returns what an outcome scores in a month's table or a tournament: 2 for a win and 1 for a draw.
func (o Outcome) Points() int { return max(0, int(o)-int(Loss)) }
