// Package standings holds what each player has achieved in a server: their ratings, results and winning streaks.
// The JSON form of a Player is the storage format: add to it, but never change what is there.
package standings

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"time"
	"unicode/utf8"

	"mancalabot/internal/match"
	"mancalabot/internal/rating"
	"mancalabot/mancala"
)

const day = 24 * time.Hour

// idlePeriod is one Glicko-2 rating period. Each such period without a game makes a player's rating less certain.
const idlePeriod = 7 * day

// Tally counts outcomes.
type Tally struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Add returns the tally with one more outcome.
func (t Tally) Add(o match.Outcome) Tally {
	switch o {
	case match.Win:
		t.Wins++
	case match.Loss:
		t.Losses++
	case match.Draw:
		t.Draws++
	case match.NoOutcome:
	}
	return t
}

// Games returns the number of games counted.
func (t Tally) Games() int { return t.Wins + t.Losses + t.Draws }

// Ladder names one leaderboard of ratings: Overall, or that of a single rule set.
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

// Standing is a player's rating and results on one ladder.
type Standing struct {
	Rating rating.Rating `json:"rating"`
	Tally  Tally         `json:"tally"`
	Played time.Time     `json:"played"`
}

// Points returns the rating as players see it.
func (s Standing) Points() int { return int(math.Round(s.Rating.Value)) }

const (
	// PlacementGames is how many rated games a player needs on a ladder to have a rank.
	PlacementGames = 5
	// ProvisionalGames is how many rated games a player needs before their rating stops being marked as provisional.
	ProvisionalGames = 10
	// IdleAfter is how long a player keeps their rank without playing a rated game.
	IdleAfter = 60 * day
)

// Needs returns how many more rated games would earn a rank.
func (s Standing) Needs() int { return max(0, PlacementGames-s.Tally.Games()) }

// Idle reports whether the last rated game was too long ago for a rank.
func (s Standing) Idle(now time.Time) bool { return now.Sub(s.Played) >= IdleAfter }

// Ranked reports whether the player has a rank, and so is listed above all who have none.
func (s Standing) Ranked(now time.Time) bool { return s.Needs() == 0 && !s.Idle(now) }

// Provisional reports whether the rating is based on only a few games. It counts games because Glicko-2's own measure,
// the deviation, stays high for someone who nearly always wins.
func (s Standing) Provisional() bool { return s.Tally.Games() < ProvisionalGames }

// Row is a line of a ladder. Equal ratings share a Rank, which is 0 for someone with no rank.
type Row struct {
	User match.UserID
	Name string
	Rank int
	Standing
}

// Player is one user's record in one server. Their games outside the bot's servers share one more record, under
// [match.NoServer].
type Player struct {
	Guild    match.GuildID `json:"guild"`
	User     match.UserID  `json:"user"`
	Revision uint64        `json:"revision"`

	// Name is the display name last seen in the server. It is the user's text, to be escaped wherever it is shown.
	Name string `json:"name,omitempty"`

	// Ladders holds a standing for each ladder on which the user has played a rated game.
	Ladders map[Ladder]Standing `json:"ladders,omitempty"`
	// Season is the server's season in which those standings were earned. Each reset of the leaderboard starts a new
	// season.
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

// standing returns the player's standing at the start of a game: the initial rating for a newcomer, and otherwise
// their own, made less certain by the time since they last played.
func (p Player) standing(ladder Ladder, now time.Time) Standing {
	s, ok := p.Ladders[ladder]
	if !ok {
		return Standing{Rating: rating.Initial()}
	}
	s.Rating = s.Rating.Idle(float64(max(0, now.Sub(s.Played)/idlePeriod)))
	return s
}

// Settle adds a finished game's result to its players' records, which are indexed by side, and writes the rating
// changes into the match. Ratings are updated after every game.
func Settle(m match.Match, before [2]Player) (match.Match, [2]Player) {
	if m.Scored() == match.NoResult {
		return m, before
	}
	after := before
	for i := range after {
		side, p := mancala.Side(i), &after[i]
		outcome := m.Scored().Outcome(side)
		if m.Level > 0 {
			if outcome == match.Win && !m.Helped {
				p.BestLevel = max(p.BestLevel, m.Level)
			}
			continue
		}
		p.count(outcome)
		if !m.Rated() || m.Result == match.NoResult { // a tournament game can be won too early to be rated
			continue
		}
		p.Ladders = make(map[Ladder]Standing, len(p.Ladders)+2)
		maps.Copy(p.Ladders, before[side].Ladders)
		for _, ladder := range []Ladder{Overall, LadderOf(m.Position().Rules())} {
			own, other := before[side].standing(ladder, m.Changed), before[side.Other()].standing(ladder, m.Changed)
			p.Ladders[ladder] = Standing{
				Rating: own.Rating.Update(rating.Result{Opponent: other.Rating, Score: float64(outcome.Points()) / 2}),
				Tally:  own.Tally.Add(outcome),
				Played: m.Changed,
			}
		}
		m.Seats[side].Rating = match.RatingChange{Before: before[side].standing(Overall, m.Changed).Points(), After: p.Ladders[Overall].Points()}
	}
	return m, after
}

func (p *Player) count(outcome match.Outcome) {
	p.Tally = p.Tally.Add(outcome)
	if outcome == match.Win {
		p.Streak++
	} else {
		p.Streak = 0
	}
	p.BestStreak = max(p.BestStreak, p.Streak)
}

// Validate reports what is wrong with a player's record that came from outside the process.
func (p Player) Validate() error {
	if !match.IsPerson(p.User) || p.Guild == match.NoServer && len(p.Ladders) > 0 {
		return errors.New("a player needs a user and, to have a rating, a guild")
	}
	if !utf8.ValidString(p.Name) || utf8.RuneCountInString(p.Name) > maxStoredName {
		return fmt.Errorf("a player's name must be text of at most %d characters", maxStoredName)
	}
	for ladder, s := range p.Ladders {
		if err := ladder.Validate(); err != nil {
			return err
		}
		if s.Rating.Deviation <= 0 || s.Rating.Volatility <= 0 {
			return fmt.Errorf("the rating on ladder %q needs a positive deviation and volatility", ladder)
		}
	}
	return nil
}

// Validate reports whether the ladder is one that exists.
func (l Ladder) Validate() error {
	if _, ok := l.Rules(); !ok && l != Overall {
		return fmt.Errorf("ladder %.30q is not known", l)
	}
	return nil
}

// maxStoredName limits a stored name, in characters. It is well above Discord's limit of 32, so that no real name can
// make a record invalid and keep a result from being saved.
const maxStoredName = 128

// InSeason returns the record without its ratings, if the leaderboard has been reset since they were earned.
func (p Player) InSeason(season int) Player {
	if p.Season < season {
		p.Season, p.Ladders = season, nil
	}
	return p
}
