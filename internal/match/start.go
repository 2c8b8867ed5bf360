package match

import (
	"cmp"
	"math/rand/v2"

	"mancalabot/mancala"
)

// StartKind is the kind of position that a game begins from. It is empty where nobody has chosen.
type StartKind string

// The kinds of start.
const (
	StandardStart StartKind = "standard"
	FairStart     StartKind = "fair"
	RandomStart   StartKind = "random"
)

// Known reports whether k is one of the kinds.
func (k StartKind) Known() bool { return k == StandardStart || k == FairStart || k == RandomStart }

// The refusals of a board that cannot be set up.
const (
	ErrBoardSize   Refusal = "refusal.board_size"
	ErrFairRules   Refusal = "refusal.fair_rules"
	ErrFairSize    Refusal = "refusal.fair_size"
	ErrRandomRules Refusal = "refusal.random_rules"
	ErrRandomSize  Refusal = "refusal.random_size"
)

// Setup is the board that someone asks for.
type Setup struct {
	Rules       mancala.Rules
	Pits, Seeds int
	// Start is their own choice, and Default the server's.
	Start, Default StartKind
}

// Usual returns the standard start on the board that a rule set has unless another is chosen.
func Usual(rules mancala.Rules) Setup {
	pits, seeds, _ := rules.Board()
	return Setup{Rules: rules, Pits: pits, Seeds: seeds}
}

// Position returns the position to begin from, or a [Refusal]. Each call draws a fair or random start anew.
// Where there is none for the rules or size, the user's choice is refused, and the server's default is ignored.
func (s Setup) Position() (mancala.Position, error) {
	standard, err := mancala.Start(s.Rules, s.Pits, s.Seeds)
	if err != nil {
		return standard, ErrBoardSize
	}
	drawn := standard
	switch cmp.Or(s.Start, s.Default) {
	case FairStart:
		drawn, err = s.drawFair()
	case RandomStart:
		drawn, err = deal(standard)
	default:
	}
	if err != nil && s.Start == "" {
		return standard, nil
	}
	return drawn, err
}

func (s Setup) drawFair() (mancala.Position, error) {
	starts := mancala.FairStarts(s.Rules)
	switch {
	case len(starts) == 0:
		return mancala.Position{}, ErrFairRules
	case s.Pits != mancala.DefaultPits || s.Seeds != mancala.DefaultSeeds:
		return mancala.Position{}, ErrFairSize
	}
	return starts[rand.IntN(len(starts))], nil
}

// SeedsPerPit returns the seeds in play for each pit. That is the board's size, which no one pit of a fair start shows.
func SeedsPerPit(p mancala.Position) int {
	total := p.Store(mancala.A) + p.Store(mancala.B)
	for pit := 1; pit <= p.Pits(); pit++ {
		total += p.Seeds(mancala.A, pit) + p.Seeds(mancala.B, pit)
	}
	return total / max(2*p.Pits(), 1)
}

// KindOf returns the kind of a game's start. It goes by the position alone, so it outlasts a change to the list of fair starts.
func KindOf(start mancala.Position) StartKind {
	if standard, _ := mancala.Start(start.Rules(), start.Pits(), SeedsPerPit(start)); start == standard {
		return StandardStart
	}
	for pit := 1; pit <= start.Pits(); pit++ {
		if start.Seeds(mancala.A, pit) != start.Seeds(mancala.B, pit) {
			return FairStart
		}
	}
	return RandomStart // no fair start has two like rows
}

// Lopsided reports whether the first player can win from a start in their first turn, as in Avalanche's standard one.
func Lopsided(start mancala.Position) bool {
	return !start.Rules().Rated() && KindOf(start) == StandardStart
}
