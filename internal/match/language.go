package match

import "mancalabot/internal/words"

// Speaking chooses the language of the board, given the server's own, if it has one. It is called when a challenge is
// made and when it is accepted, and never after, so that a board keeps its language whoever presses it.
func (m Match) Speaking(server words.Locale) Match {
	challenger, other := m.Seats[m.Challenger], m.Seats[m.Challenger.Other()]
	switch {
	case server != "":
		m.Language = server.Language()
	case m.Place.Away() || other.User == Computer || other.Language == challenger.Language:
		m.Language = challenger.Language
	default:
		m.Language = words.English
	}
	return m
}
