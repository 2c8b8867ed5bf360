package match

import (
	"time"
)

// Unrated is why a game does not count for the ratings. It is empty for one that does.
type Unrated string

// The reasons.
const (
	OptedOut   Unrated = "opted-out"
	SmallBoard Unrated = "small-board"
	Unbalanced Unrated = "unbalanced-rules"
	DailyLimit Unrated = "daily-limit"
	Practice   Unrated = "computer"
	NoLadder   Unrated = "no-ladder"
)

// The limits on rated games.
const (
	MinRatedPits    = 6
	MinRatedSeeds   = 3
	RatedGamesDaily = 10 // for one pair of players
)

// Unrated returns why a game on these terms would not count, if it would not.
func (terms Terms) Unrated() Unrated {
	switch p := terms.Start; {
	case terms.Opponent == Computer:
		return Practice
	case terms.Casual:
		return OptedOut
	case !p.Rules().Rated():
		return Unbalanced
	case p.Pits() < MinRatedPits || SeedsPerPit(p) < MinRatedSeeds:
		return SmallBoard
	}
	return ""
}

// Casual takes the game out of the ratings at a player's wish.
func (m Match) Casual() Match {
	if m.Rated() {
		m.Unrated = OptedOut
	}
	return m
}

// Meeting is a finished game with a result, as one of its players saw it.
type Meeting struct {
	Ended   time.Time
	Outcome Outcome
	Rated   bool
}

// Limited takes the game out of the ratings if its players' earlier meetings fill the day's allowance.
func (m Match) Limited(earlier []Meeting, now time.Time) Match {
	today := 0
	for _, meeting := range earlier {
		if meeting.Rated && now.Sub(meeting.Ended) < day {
			today++
		}
	}
	if m.Rated() && today >= RatedGamesDaily {
		m.Unrated = DailyLimit
	}
	return m
}
