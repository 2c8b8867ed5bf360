package match

import "time"

// Forget takes a user out of a match, ending it first if need be. The moves, the result and the
// opponent's rating change stay.
func (m Match) Forget(u UserID, now time.Time) Match {
	side, seated := m.SideOf(u)
	if !seated {
		return m
	}
	if m.Stage == Challenged {
		m, _ = m.Decline(u, now) // either party may
		m = m.Stale()
	}
	m.Seats[side] = Seat{User: Forgotten}
	m.Display.Edition++
	return m
}

// eraseAt returns when a match that is of no more use is erased: a challenge that no longer counts
// towards the limits, or a game with nobody left in it. It is zero for any other.
func (m *Match) eraseAt() time.Time {
	if m.Stage == CalledOff || m.Stage == Finished && len(m.People()) == 0 {
		return m.Changed.Add(day)
	}
	return time.Time{}
}

// Spent reports whether the match should be erased.
func (m Match) Spent(now time.Time) bool { return reached(m.eraseAt(), now) }
