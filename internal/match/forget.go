package match

import "time"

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
// stays for a day, since it counts towards the daily limit on unanswered challenges. A finished game with no person
// left in it is also erased a day after its end.
func (m *Match) eraseAt() time.Time {
	if m.Stage == CalledOff || m.Stage == Finished && len(m.People()) == 0 {
		return m.Changed.Add(day)
	}
	return time.Time{}
}

// Spent reports whether the match should be erased.
func (m Match) Spent(now time.Time) bool { return reached(m.eraseAt(), now) }
