package match

import "slices"

// Series is the score of a run of rematches.
type Series struct {
	// Games counts those with no result too.
	Games int `json:"games"`
	// Wins is indexed by the side that each player has in the present game.
	Wins  [2]int `json:"wins"`
	Draws int    `json:"draws"`
}

// SeriesSoFar returns the score of the series, with this game in it if it is over.
func (m Match) SeriesSoFar() Series {
	s := m.Series
	if m.Stage == Finished {
		s.Games++
	}
	if winner, won := m.Scored().Winner(); won {
		s.Wins[winner]++
	} else if m.Scored() == Drawn {
		s.Draws++
	}
	return s
}

// RematchTerms returns the terms on which a player asks for another game: the same, with sides swapped.
func (m Match) RematchTerms(u UserID) (Terms, error) {
	side, playing := m.SideOf(u)
	switch {
	case !playing:
		return Terms{}, ErrNotPlayer
	case m.Stage != Finished:
		return Terms{}, ErrUnfinished
	case m.Has(Forgotten):
		return Terms{}, ErrOpponentGone
	}
	series := m.SeriesSoFar()
	slices.Reverse(series.Wins[:])
	return Terms{
		Opponent: m.Opponent(u), Start: m.Game.Start(), Side: side.Other(),
		Casual: m.Unrated == OptedOut, Level: m.Level, Clock: m.Clock, Series: series, Language: m.Seats[side.Other()].Language,
	}, nil
}
