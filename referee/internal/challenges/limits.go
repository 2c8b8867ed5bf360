package challenges

import (
	"time"

	"mancalabot/internal/match"
)

// Limits on a user's challenges that led to no game, in one server and within a day.
const (
	maxUnansweredToOne = 10
	maxUnanswered      = 30
)

// cardTime is how long Discord waits for a reply. A card that is not known to be posted by then is taken as lost.
const cardTime = 3 * time.Second

// pesters reports whether a new challenge would pass those limits, given its maker's others that are
// open or called off. One whose card was lost has pestered nobody.
func pesters(m match.Match, others []match.Match) bool {
	all, toOne := 0, 0
	for _, other := range others {
		age := m.Created.Sub(other.Created)
		lost := other.Display.Message == 0 && age > cardTime
		if other.User(other.Challenger) == m.User(m.Challenger) && age < 24*time.Hour && !lost {
			all++
			if other.Invited() == m.Invited() && m.Invited() != match.Anyone {
				toOne++
			}
		}
	}
	return all >= maxUnanswered || toOne >= maxUnansweredToOne
}
