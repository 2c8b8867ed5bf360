package match

import (
	"errors"
	"fmt"
)

// Profile is a user's own settings and puzzle record, which hold in every server.
type Profile struct {
	User     UserID `json:"user"`
	Revision uint64 `json:"revision"`
	// Plain asks for boards in words, which a screen reader can follow.
	Plain bool `json:"plain,omitempty"`
	// Quiet turns notices off.
	Quiet bool `json:"quiet,omitempty"`
	// DMs says whether the notices of games away from servers come by direct message, and DMChannel where, once it is known.
	DMs       DMSetting `json:"dms,omitempty"`
	DMChannel ChannelID `json:"dm_channel,omitempty"`

	Puzzles Puzzles `json:"puzzles,omitzero"`
}

// DMSetting is whether a user gets direct messages.
type DMSetting string

// The states of that setting.
const (
	DMsOff     DMSetting = ""
	DMsOn      DMSetting = "on"
	DMsRefused DMSetting = "refused" // off because Discord refused one, which the user has yet to be told
)

func (d DMSetting) validate() error {
	if d != DMsOff && d != DMsOn && d != DMsRefused {
		return fmt.Errorf("dms %.30q is not known", d)
	}
	return nil
}

// WithDMs changes that setting. The channel is kept only while it is in use.
func (p Profile) WithDMs(d DMSetting) Profile {
	if p.DMs = d; d != DMsOn {
		p.DMChannel = 0
	}
	return p
}

// Validate reports what is wrong with a profile that came from outside the process.
func (p Profile) Validate() error {
	if !IsPerson(p.User) {
		return errors.New("a profile needs a user")
	}
	return errors.Join(p.DMs.validate(), p.Puzzles.validate())
}

// WithProfile copies a player's settings to their seat, so that a match can be shown without reading anything else.
func (m Match) WithProfile(p Profile) Match {
	if side, playing := m.SideOf(p.User); playing {
		m.Seats[side].Plain, m.Seats[side].Quiet, m.Seats[side].DMs = p.Plain, p.Quiet, p.DMs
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
