package match

import (
	"maps"
	"math"
	"time"

	"mancalabot/internal/rating"
	"mancalabot/mancala"
)

// idlePeriod is the time without a game that widens a rating's deviation by one Glicko-2 period.
const idlePeriod = 7 * day

// Outcome is a result from one player's side. Backends store these values.
type Outcome uint8

// The outcomes.
const (
	NoOutcome Outcome = iota
	Loss
	Draw
	Win
)

// Outcome returns what the game came to for one side.
func (m Match) Outcome(side mancala.Side) Outcome {
	switch m.Result {
	case NoResult:
		return NoOutcome
	case Drawn:
		return Draw
	case wonBy(side):
		return Win
	default:
		return Loss
	}
}

func (o Outcome) score() float64 { return float64(o-Loss) / float64(Win-Loss) }

// Tally counts outcomes.
type Tally struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Add returns the tally with one more outcome.
func (t Tally) Add(o Outcome) Tally {
	switch o {
	case Win:
		t.Wins++
	case Loss:
		t.Losses++
	case Draw:
		t.Draws++
	case NoOutcome:
	}
	return t
}

// Games returns the number of games counted.
func (t Tally) Games() int { return t.Wins + t.Losses + t.Draws }

// Ladder names a set of ratings: Overall, or one rule set's.
type Ladder string

// Overall is the ladder of all rated games.
const Overall Ladder = "all"

// LadderOf returns the ladder of one rule set.
func LadderOf(rules mancala.Rules) Ladder { return Ladder(rules.String()) }

// Rules returns the ladder's rule set, if it has one.
func (l Ladder) Rules() (mancala.Rules, bool) {
	rules, err := mancala.ParseRules(string(l))
	return rules, err == nil
}

// Standing is a player's place on one ladder.
type Standing struct {
	Rating rating.Rating `json:"rating"`
	Tally  Tally         `json:"tally"`
	Played time.Time     `json:"played"`
}

// Points returns the rating as players see it.
func (s Standing) Points() int { return int(math.Round(s.Rating.Value)) }

// The rated games on a ladder that earn a rank and end a provisional rating, and the time without one that suspends a rank.
const (
	PlacementGames   = 5
	ProvisionalGames = 10
	IdleAfter        = 60 * day
)

// Needs returns how many more rated games would earn a rank.
func (s Standing) Needs() int { return max(0, PlacementGames-s.Tally.Games()) }

// Idle reports whether the last rated game was too long ago for a rank.
func (s Standing) Idle(now time.Time) bool { return now.Sub(s.Played) >= IdleAfter }

// Ranked reports whether the player has a rank, and so is listed above all who have none.
func (s Standing) Ranked(now time.Time) bool { return s.Needs() == 0 && !s.Idle(now) }

// Provisional reports whether the rating rests on few games. It does not go by the deviation,
// which stays wide for someone who nearly always wins.
func (s Standing) Provisional() bool { return s.Tally.Games() < ProvisionalGames }

// Entrant is a line of a ladder. Equal ratings share a Place, which is 0 for someone with no rank.
type Entrant struct {
	User  UserID
	Name  string
	Place int
	Standing
}

// Player is one user's record in one server, or in all the places of [NoServer].
type Player struct {
	Guild    GuildID `json:"guild"`
	User     UserID  `json:"user"`
	Revision uint64  `json:"revision"`

	// Name is the display name last seen in the server. It is the user's text, to be escaped wherever it is shown.
	Name string `json:"name,omitempty"`

	// Ladders holds a standing for each ladder on which the user has played a rated game.
	Ladders map[Ladder]Standing `json:"ladders,omitempty"`
	// Season is the server's when those standings were earned.
	Season int `json:"season,omitempty"`
	// Unlisted is set if a moderator has taken the user off the leaderboard.
	Unlisted bool `json:"unlisted,omitempty"`

	// Tally and the winning streaks cover games against people, rated or not.
	Tally      Tally `json:"tally"`
	Streak     int   `json:"streak,omitempty"`
	BestStreak int   `json:"best_streak,omitempty"`

	// BestLevel is the highest level of the computer beaten.
	BestLevel int `json:"best_level,omitempty"`
}

// HasResults reports whether the record holds more than a name.
func (p Player) HasResults() bool {
	return p.Tally.Games() > 0 || len(p.Ladders) > 0 || p.BestLevel > 0 || p.Unlisted
}

// standing returns the player's standing going into a game.
func (p Player) standing(ladder Ladder, now time.Time) Standing {
	s, ok := p.Ladders[ladder]
	if !ok {
		return Standing{Rating: rating.Initial()}
	}
	s.Rating = s.Rating.Idle(float64(max(0, now.Sub(s.Played)/idlePeriod)))
	return s
}

// Settle enters a finished game's result in its players' records, which are given by side.
// Each game is a rating period of its own.
func (m Match) Settle(before [2]Player) (Match, [2]Player) {
	if m.Result == NoResult {
		return m, before
	}
	after := before
	for i := range after {
		side, p := mancala.Side(i), &after[i]
		outcome := m.Outcome(side)
		if m.Level > 0 {
			if outcome == Win {
				p.BestLevel = max(p.BestLevel, m.Level)
			}
			continue
		}
		p.count(outcome)
		if !m.Rated() {
			continue
		}
		p.Ladders = make(map[Ladder]Standing, len(p.Ladders)+2)
		maps.Copy(p.Ladders, before[side].Ladders)
		for _, ladder := range []Ladder{Overall, LadderOf(m.Position().Rules())} {
			own, other := before[side].standing(ladder, m.Changed), before[side.Other()].standing(ladder, m.Changed)
			p.Ladders[ladder] = Standing{
				Rating: own.Rating.Update(rating.Result{Opponent: other.Rating, Score: outcome.score()}),
				Tally:  own.Tally.Add(outcome),
				Played: m.Changed,
			}
		}
		m.Seats[side].Rating = RatingChange{before[side].standing(Overall, m.Changed).Points(), p.Ladders[Overall].Points()}
	}
	return m, after
}

func (p *Player) count(outcome Outcome) {
	p.Tally = p.Tally.Add(outcome)
	if p.Streak++; outcome != Win {
		p.Streak = 0
	}
	p.BestStreak = max(p.BestStreak, p.Streak)
}

// Names holds the display names that an interaction brought.
type Names map[UserID]string
