package match

import (
	"time"

	"mancalabot/mancala"
)

// The refusals of a take-back.
const (
	ErrNothingToUndo Refusal = "refusal.nothing_to_undo"
	ErrNoTakeBacks   Refusal = "refusal.no_take_backs"
	ErrOwnTakeBack   Refusal = "refusal.own_take_back"
)

// Stamp numbers the positions that the game has been in. It is the number of moves made, until one is taken back.
// It never repeats, so a button or a search that carries it cannot act on a later position with as many moves.
func (m Match) Stamp() int { return m.Ply() + m.Skipped }

// CanTakeBack reports whether a player has a turn that they may undo, or ask to take back.
func (m Match) CanTakeBack(u UserID) bool { return m.checkTakeBack(u) == nil }

func (m *Match) checkTakeBack(u UserID) error {
	switch _, err := m.Player(u); {
	case err != nil:
		return err
	case m.Rated() || m.Tournament != 0:
		return ErrNoTakeBacks
	case !m.hasMoved(u):
		return ErrNothingToUndo
	}
	return nil
}

// TakeBack undoes the user's last turn and any reply to it. The computer allows that at once. A person is asked, and
// the request stands until the next move.
func (m Match) TakeBack(u UserID, now time.Time) (Match, error) {
	side, _ := m.SideOf(u)
	switch err := m.checkTakeBack(u); {
	case err != nil:
		return m, err
	case m.Has(Computer):
		m.Helped = true
		return m.undo(side, now)
	case m.Seats[side].AsksTakeBack:
		return m, ErrOwnTakeBack
	}
	m.Seats[side].AsksTakeBack, m.Seats[side.Other()].AsksTakeBack = true, false
	m.Display.Edition++
	return m, nil
}

// AllowTakeBack grants the opponent's request.
func (m Match) AllowTakeBack(u UserID, now time.Time) (Match, error) {
	switch side, err := m.Player(u); {
	case err != nil:
		return m, err
	case m.Seats[side].AsksTakeBack:
		return m, ErrOwnTakeBack
	case !m.Seats[side.Other()].AsksTakeBack:
		return m, ErrOutdated
	default:
		return m.undo(side.Other(), now)
	}
}

// undo goes back to the start of a side's last turn.
func (m Match) undo(side mancala.Side, now time.Time) (Match, error) {
	history, kept := m.Game.History(), m.Ply()
	for _, whose := range []mancala.Side{side.Other(), side} {
		for kept > 0 && history[kept-1].Side == whose {
			kept--
		}
	}
	game, err := mancala.NewGame(m.Game.Start()).Replay(m.Game.Moves()[:kept])
	if err != nil {
		return m, err
	}
	m.Skipped, m.Game = m.Stamp()+1-kept, Game{game}
	m.Seats[0].OffersDraw, m.Seats[1].OffersDraw = false, false
	m = m.changed(now)
	m.TakenBack = true
	return m, nil
}

// At returns a step that is taken only if the game is still in the position with that stamp.
func At(stamp int, step Step) Step {
	return func(m Match, now time.Time) (Match, error) {
		if stamp != m.Stamp() {
			return m, ErrOutdated
		}
		return step(m, now)
	}
}
