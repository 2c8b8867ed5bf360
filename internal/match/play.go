package match

import (
	"time"

	"mancalabot/mancala"
)

// turnsForResult is how many turns each side must have had before giving up counts as a loss.
const turnsForResult = 2

// Player returns the user's side. It refuses if the game is not being played, or the user is not in it.
func (m Match) Player(u UserID) (mancala.Side, error) {
	side, playing := m.SideOf(u)
	switch {
	case m.Stage != Playing:
		return side, ErrOver
	case !playing:
		return side, ErrNotPlayer
	}
	return side, nil
}

// Sow makes the user's move.
func (m Match) Sow(u UserID, pit int, now time.Time) (Match, error) {
	side, err := m.Player(u)
	if err != nil {
		return m, err
	}
	if side != m.Position().Turn() {
		return m, ErrNotYourTurn
	}
	game, _, err := m.Game.Play(pit)
	if err != nil {
		return m, err
	}
	early := m.Seats[side].OffersDraw && !m.Underway()
	m.Game = Game{game}
	if early && m.Underway() { // the offer was to end with no result, and must not turn into a counted draw
		m.Seats[side].OffersDraw = false
	}
	if p := game.Position(); p.Over() {
		return m.finish(PlayedOut, resultOf(p), now), nil
	}
	m = m.changed(now)
	m.Seats[side.Other()].OffersDraw = false
	return m, nil
}

// Stop ends the game with no result.
func (m Match) Stop(now time.Time) (Match, error) {
	if m.Stage != Playing {
		return m, ErrOver
	}
	return m.finish(Stopped, NoResult, now).Stale(), nil
}

// Abandon ends with no result a game whose board cannot be shown.
func (m Match) Abandon(now time.Time) (Match, error) {
	stopped, err := m.Stop(now)
	if err == nil {
		stopped.Ending = NotShown
	}
	return stopped, err
}

func resultOf(final mancala.Position) Result {
	if winner, ok := final.Winner(); ok {
		return wonBy(winner)
	}
	return Drawn
}

// Resign gives the game up, whoever is to move.
func (m Match) Resign(u UserID, now time.Time) (Match, error) {
	side, err := m.Player(u)
	if err != nil {
		return m, err
	}
	return m.lostBy(side, Resigned, now), nil
}

// Forfeit resigns for a user who has left. No reply will show that, so the board is redrawn, and they get no notice.
func (m Match) Forfeit(u UserID, now time.Time) (Match, error) {
	m, err := m.Resign(u, now)
	return m.Outbox().SeenBy(u, now).Stale(), err
}

// Underway reports whether both sides have had enough turns for the game to count, or it is already decided.
// Before that, a resignation, a timeout or an agreed draw ends it with no result.
func (m Match) Underway() bool {
	turns := m.Game.turns()
	_, decided := m.Decided()
	return decided || min(turns[mancala.A], turns[mancala.B]) >= turnsForResult
}

// Decided returns the side whose store holds more than half of all the seeds, if there is one.
func (m Match) Decided() (mancala.Side, bool) {
	p, leader := m.Position(), mancala.A
	if p.Store(mancala.B) > p.Store(mancala.A) {
		leader = mancala.B
	}
	return leader, p.Store(leader) > p.Pits()*SeedsPerPit(m.Game.Start())
}

func (m Match) lostBy(side mancala.Side, why Ending, now time.Time) Match {
	m.EndedBy = side
	if !m.Underway() {
		return m.finish(why, NoResult, now)
	}
	return m.finish(why, wonBy(side.Other()), now)
}

func (m Match) finish(why Ending, result Result, now time.Time) Match {
	m.Stage, m.Ending, m.Result = Finished, why, result
	m.Seats[0].OffersDraw, m.Seats[1].OffersDraw = false, false
	return m.queueEndNotices(now).changed(now)
}

// OfferDraw offers a draw. The offer stands until the opponent moves. If the opponent has already offered one, the
// draw is agreed.
func (m Match) OfferDraw(u UserID, now time.Time) (Match, error) {
	side, err := m.Player(u)
	switch {
	case err != nil:
		return m, err
	case m.Has(Computer):
		return m, ErrNoDraws
	case m.Seats[side].OffersDraw:
		return m, ErrOwnOffer
	case m.Seats[side.Other()].OffersDraw:
		return m.AgreeDraw(u, now)
	}
	m.Seats[side].OffersDraw = true
	m.Display.Edition++
	return m, nil
}

// AgreeDraw accepts the opponent's offer. Like a resignation, it gives no result before the game is underway.
func (m Match) AgreeDraw(u UserID, now time.Time) (Match, error) {
	side, err := m.Player(u)
	switch {
	case err != nil:
		return m, err
	case m.Seats[side].OffersDraw:
		return m, ErrOwnOffer
	case !m.Seats[side.Other()].OffersDraw:
		return m, ErrOutdated
	case !m.Underway():
		return m.finish(Agreed, NoResult, now), nil
	}
	return m.finish(Agreed, Drawn, now), nil
}

func (m *Match) hasMoved(u UserID) bool {
	side, _ := m.SideOf(u)
	return m.Game.turns()[side] > 0
}
