package match

import (
	"time"

	"mancalabot/mancala/engine"
)

const (
	// MaxLevel is the computer's strongest level.
	MaxLevel = engine.MaxLevel
	// MaxComputerGames is how many unfinished games against the computer a user may have in one server. All their
	// games outside the bot's servers share one more such limit.
	MaxComputerGames = 5

	// thinkPause lets a player see their own move before the computer's replaces it.
	thinkPause = 600 * time.Millisecond
	// thinkClaim is how long one process has to make the computer's turn. If it is killed, another takes over after
	// that.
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

// Reply plays the computer's whole turn, extra moves included. The pits were chosen in the position with that stamp, so
// it returns [ErrOutdated] if the game has moved on since.
func (m Match) Reply(stamp int, pits []int, now time.Time) (_ Match, err error) {
	if stamp != m.Stamp() {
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
