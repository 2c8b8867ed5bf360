package match

import "time"

// Limits on a user's challenges that led to no game, in one server and within a day.
const (
	MaxUnansweredToOne = 10
	MaxUnanswered      = 30
)

// cardTime is how long Discord waits for a reply. A card that is not known to be posted by then is taken as lost.
const cardTime = 3 * time.Second

// Pesters reports whether a new challenge would pass those limits, given its maker's others that are
// open or called off. One whose card was lost has pestered nobody.
func (m Match) Pesters(others []Match) bool {
	all, toOne := 0, 0
	for _, other := range others {
		age := m.Created.Sub(other.Created)
		lost := other.Display.Message == 0 && age > cardTime
		if other.User(other.Challenger) == m.User(m.Challenger) && age < day && !lost {
			all++
			if other.Invited() == m.Invited() && m.Invited() != Anyone {
				toOne++
			}
		}
	}
	return all >= MaxUnanswered || toOne >= MaxUnansweredToOne
}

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
