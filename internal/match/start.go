package match

import (
	"math/rand/v2"

	"mancalabot/mancala"
)

// StartKind is the kind of position that a game begins from. It is empty where nobody has chosen.
type StartKind string

// The kinds of start.
const (
	StandardStart StartKind = "standard"
	FairStart     StartKind = "fair"
)

// Known reports whether k is one of the kinds.
func (k StartKind) Known() bool { return k == StandardStart || k == FairStart }

// The refusals of a board that cannot be set up.
const (
	ErrBoardSize Refusal = "refusal.board_size"
	ErrFairRules Refusal = "refusal.fair_rules"
	ErrFairSize  Refusal = "refusal.fair_size"
)

// Setup is the board that someone asks for.
type Setup struct {
	Rules       mancala.Rules
	Pits, Seeds int
	// Start is their own choice, and Default the server's.
	Start, Default StartKind
}

// Position returns the position to begin from, or a [Refusal]. Each call draws a fair start anew.
// Where there is none for the rules or size, a choice of one is refused, and a default yields.
func (s Setup) Position() (mancala.Position, error) {
	if s.Start == FairStart || s.Start == "" && s.Default == FairStart {
		if p, err := s.drawFair(); err == nil || s.Start == FairStart {
			return p, err
		}
	}
	p, err := mancala.Start(s.Rules, s.Pits, s.Seeds)
	if err != nil {
		return p, ErrBoardSize
	}
	return p, nil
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
	return FairStart
}
