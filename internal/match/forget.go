package match

import (
	"errors"
	"time"
)

// Forget erases a user from a match. A challenge is called off, but a game must be ended first by the caller. The
// moves, the result and the opponent's rating change stay.
func (m Match) Forget(u UserID, now time.Time) Match {
	side, seated := m.SideOf(u)
	if !seated {
		return m
	}
	if m.Stage == Challenged {
		m, _ = m.Decline(u, now) // which cannot fail for either player
		m = m.Stale()
	}
	m.Seats[side] = Seat{User: Forgotten}
	m.Display.Edition++
	return m
}

// eraseAt returns when the match should be erased, or the zero time if it is kept. A challenge that was called off
// stays for a day, since it counts towards the daily limit on unanswered challenges. Two kinds of finished game are
// also erased a day after their end: one with no person left in it, and one against the computer in which the person
// never moved.
func (m *Match) eraseAt() time.Time {
	if m.Stage == CalledOff || m.Stage == Finished && (len(m.People()) == 0 || m.Level > 0 && !m.hasMoved(m.People()[0])) {
		return m.Changed.Add(day)
	}
	return time.Time{}
}

// Spent reports whether the match should be erased.
func (m Match) Spent(now time.Time) bool { return reached(m.eraseAt(), now) }

// ErrErasing means that a request to be forgotten is stored, and will be finished later.
var ErrErasing = errors.New("not yet erased")
