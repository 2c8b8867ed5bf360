package match

import "time"

// OfferDraw proposes a draw, which stands until the opponent moves. If they have just proposed one, it agrees.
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
