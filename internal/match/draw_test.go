package match_test

import (
	"errors"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestADrawOfferStandsUntilTheOpponentMoves(t *testing.T) {
	before := mt.Setup{}.Playing("1166")
	m := mt.Must(before.OfferDraw(mt.Ann, later))
	mt.Same(t, "deadline", m.Deadline, before.Deadline)
	m = mt.Must(m.Sow(mt.Ann, 5, later))
	mt.Same(t, "agreeing", mt.Must(m.AgreeDraw(mt.Bob, later)).Result, match.Drawn)
	mt.Same(t, "offering back", mt.Must(m.OfferDraw(mt.Bob, later)).Result, match.Drawn)
	for user, want := range map[match.UserID]error{mt.Ann: match.ErrOwnOffer, mt.Cy: match.ErrNotPlayer} {
		_, err := m.AgreeDraw(user, later)
		mt.Same(t, "refusal", err, want)
	}
	_, err := mt.Must(m.Sow(mt.Bob, 5, later)).AgreeDraw(mt.Bob, later)
	mt.Same[error](t, "agreeing after moving", err, match.ErrOutdated)
}

func TestAnEarlyDrawHasNoResult(t *testing.T) {
	m := mt.Must(mt.Must(playing.OfferDraw(mt.Ann, later)).AgreeDraw(mt.Bob, later))
	mt.Same(t, "ending", m.Ending, match.Agreed)
	mt.Same(t, "result", m.Result, match.NoResult)
}

func TestAnOfferOfNoResultDoesNotBecomeOneOfADraw(t *testing.T) {
	m := mt.Must(mt.Setup{}.Playing("113").OfferDraw(mt.Bob, mt.Now))
	mt.Same(t, "underway when offered", m.Underway(), false)
	for !m.Underway() {
		m = mt.Must(m.Sow(mt.Bob, m.Position().Legal()[0], later))
	}
	_, err := m.AgreeDraw(mt.Ann, later)
	mt.Same(t, "refused as outdated", errors.Is(err, match.ErrOutdated), true)
}
