package match

import (
	"errors"
	"fmt"
)

// DMSetting is whether a user gets direct messages.
type DMSetting string

// The values of a DMSetting.
const (
	DMsOff     DMSetting = ""
	DMsOn      DMSetting = "on"
	DMsRefused DMSetting = "refused" // off because Discord refused a DM; the user has not been told that yet
)

// Validate reports whether the setting is one that exists.
func (d DMSetting) Validate() error {
	if d != DMsOff && d != DMsOn && d != DMsRefused {
		return fmt.Errorf("dms %.30q is not known", d)
	}
	return nil
}

// Plain reports whether either player wants the board in words.
func (m Match) Plain() bool { return m.Seats[0].Plain || m.Seats[1].Plain }

// Restyled has the board redrawn after a change that is not a move, such as a player's new settings.
func (m Match) Restyled() Match {
	m.Display.Edition++
	return m.Stale()
}

// ErrGamesUnchanged means that a user's new settings were saved, but could not be copied to all of their games.
var ErrGamesUnchanged = errors.New("settings not applied to every game")
