package match

import (
	"errors"
	"fmt"
)

// DMSetting is whether a user gets direct messages.
type DMSetting string

// The states of that setting.
const (
	DMsOff     DMSetting = ""
	DMsOn      DMSetting = "on"
	DMsRefused DMSetting = "refused" // off because Discord refused one, which the user has yet to be told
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

// Restyled marks a change of look that is no step in the game.
func (m Match) Restyled() Match {
	m.Display.Edition++
	return m.Stale()
}

// ErrGamesUnchanged means that a user's settings are stored, but have not reached all of their games.
var ErrGamesUnchanged = errors.New("settings not applied to every game")
