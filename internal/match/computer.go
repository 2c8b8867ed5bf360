package match

import (
	"time"

	"mancalabot/mancala/engine"
)

const (
	// MaxLevel is the computer's strongest.
	MaxLevel = engine.MaxLevel
	// MaxComputerGames bounds one user's unfinished games against the computer in a server, and those away from servers.
	MaxComputerGames = 5

	// thinkPause lets a player see their own move before the reply replaces it.
	thinkPause = 600 * time.Millisecond
	// thinkClaim is how long a process holds the computer's turn, and so the longest that a kill delays it.
	thinkClaim = 5 * time.Second
)

// ComputerToMove reports whether the game awaits the computer.
func (m Match) ComputerToMove() bool { return m.Stage == Playing && m.Mover() == Computer }

// ClaimTurn reserves the computer's turn for the caller, if it is due.
func (m Match) ClaimTurn(now time.Time) (claimed Match, ok bool) {
	if !reached(m.ThinkAt, now) {
		return m, false
	}
	m.ThinkAt = now.Add(thinkClaim)
	return m, true
}

// Reply makes the computer's whole turn, as it was worked out at the given ply.
func (m Match) Reply(ply int, pits []int, now time.Time) (_ Match, err error) {
	if ply != m.Ply() {
		return m, ErrOutdated
	}
	for _, pit := range pits {
		if m, err = m.Sow(Computer, pit, now); err != nil {
			return m, err
		}
	}
	m.Display.Retry = Retry{}
	return m.Stale(), nil
}
