package match

import "errors"

// Profile is a user's own settings and puzzle record, which hold in every server.
type Profile struct {
	User     UserID `json:"user"`
	Revision uint64 `json:"revision"`
	// Plain asks for boards in words, which a screen reader can follow.
	Plain bool `json:"plain,omitempty"`
	// Quiet turns notices off.
	Quiet bool `json:"quiet,omitempty"`

	Puzzles Puzzles `json:"puzzles,omitzero"`
}

// Validate reports what is wrong with a profile that came from outside the process.
func (p Profile) Validate() error {
	if !IsPerson(p.User) {
		return errors.New("a profile needs a user")
	}
	return p.Puzzles.validate()
}

// WithProfile copies a player's settings to their seat, so that a match can be shown without reading anything else.
func (m Match) WithProfile(p Profile) Match {
	if side, playing := m.SideOf(p.User); playing {
		m.Seats[side].Plain, m.Seats[side].Quiet = p.Plain, p.Quiet
	}
	return m
}

// Plain reports whether either player wants the board in words.
func (m Match) Plain() bool { return m.Seats[0].Plain || m.Seats[1].Plain }

// Restyled marks a change of look that is no step in the game.
func (m Match) Restyled() Match {
	m.Display.Edition++
	return m.Stale()
}

// ErrGamesUnchanged means that a user's settings are stored, but have not reached all of their games.
var ErrGamesUnchanged = errors.New("settings not applied to every game")
