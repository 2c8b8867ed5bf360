package match

import (
	"time"
)

// Unrated is why a game does not count for the ratings. It is empty for one that does.
type Unrated string

// The reasons why a game is not rated.
const (
	OptedOut   Unrated = "opted-out"        // a player asked for a casual game
	SmallBoard Unrated = "small-board"      // too few pits or seeds
	Unbalanced Unrated = "unbalanced-rules" // the rule set is never rated
	Dealt      Unrated = "random-start"     // the start was dealt at random
	DailyLimit Unrated = "daily-limit"      // the pair has had its rated games for the day
	Practice   Unrated = "computer"         // the opponent is the computer
	NoLadder   Unrated = "no-ladder"        // the game began outside the bot's servers
)

// The limits on rated games.
const (
	MinRatedPits    = 6
	MinRatedSeeds   = 3
	RatedGamesDaily = 10 // for one pair of players
)

// Unrated returns why a game on these terms would not be rated, or the empty value if it would be.
func (terms Terms) Unrated() Unrated {
	p := terms.Start
	_, _, onlyBoard := p.Rules().Board()
	switch {
	case terms.Opponent == Computer:
		return Practice
	case terms.Casual:
		return OptedOut
	case KindOf(p) == RandomStart:
		return Dealt
	case !p.Rules().Rated():
		return Unbalanced
	case !onlyBoard && (p.Pits() < MinRatedPits || SeedsPerPit(p) < MinRatedSeeds): // Bestemshe has five pits, and a ladder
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

// Meeting is an earlier game between the same two players that had a result, as one of them saw it.
type Meeting struct {
	Ended   time.Time
	Outcome Outcome
	Rated   bool
}

// Limited makes the game unrated if the same two players have finished [RatedGamesDaily] rated games in the last 24
// hours.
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
