// Package monthly holds the points that players earn in a calendar month, and that month's leaderboard.
// The JSON form of a Score is the storage format: add to it, but never change what is there.
package monthly

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/standings"
)

// CountedPerOpponent is how many of a player's results against the same opponent count in a month. The best ones
// count.
const CountedPerOpponent = 3

// Month is a month in UTC, written as 202612.
type Month int

// MonthOf returns the month that holds a time.
func MonthOf(t time.Time) Month { return Month(100*t.UTC().Year() + int(t.UTC().Month())) }

// Start returns the month's first moment.
func (m Month) Start() time.Time {
	return time.Date(int(m/100), time.Month(m%100), 1, 0, 0, 0, 0, time.UTC)
}

// Add returns the month that is n later.
func (m Month) Add(n int) Month { return MonthOf(m.Start().AddDate(0, n, 0)) }

func (m Month) String() string { return m.Start().Format("January 2006") }

// Score is what one user has earned in one server's month.
type Score struct {
	Guild    match.GuildID `json:"guild"`
	Month    Month         `json:"month"`
	User     match.UserID  `json:"user"`
	Revision uint64        `json:"revision"`

	Rivals []Rival `json:"rivals"`
}

// Rival holds a player's results against one opponent, best first. It keeps up to CountedPerOpponent for each rule
// set.
type Rival struct {
	User    match.UserID `json:"user"`
	Results []Earned     `json:"results"`
}

// Earned is a rated win or draw.
type Earned struct {
	Match  match.ID         `json:"match"`
	Ladder standings.Ladder `json:"ladder"`
	Points int              `json:"points"`
}

// Earns returns the points that a match gives a user in the month when it ended, and whether it gives any.
func Earns(m match.Match, u match.UserID) (Earned, bool) {
	side, seated := m.SideOf(u)
	e := Earned{m.ID, standings.LadderOf(m.Position().Rules()), m.Outcome(side).Points()}
	return e, seated && match.IsPerson(u) && m.Rated() && e.Points > 0
}

// Enter adds a result to the score, and reports whether that changed it. The order of results does not matter, and
// adding one twice changes nothing.
func (s Score) Enter(opponent match.UserID, e Earned) (Score, bool) {
	if slices.ContainsFunc(s.Rivals, func(r Rival) bool { return slices.Contains(r.Results, e) }) {
		return s, false
	}
	s.Rivals = slices.Clone(s.Rivals)
	i := slices.IndexFunc(s.Rivals, func(r Rival) bool { return r.User == opponent })
	if i < 0 {
		i, s.Rivals = len(s.Rivals), append(s.Rivals, Rival{User: opponent})
	}
	results := append(slices.Clone(s.Rivals[i].Results), e)
	slices.SortFunc(results, func(a, b Earned) int { return cmp.Or(b.Points-a.Points, cmp.Compare(a.Match, b.Match)) })
	seen := map[standings.Ladder]int{}
	s.Rivals[i].Results = slices.DeleteFunc(results, func(e Earned) bool {
		seen[e.Ladder]++
		return seen[e.Ladder] > CountedPerOpponent
	})
	return s, slices.Contains(s.Rivals[i].Results, e)
}

// Points returns the user's total on each ladder on which they have scored.
func (s Score) Points() map[standings.Ladder]int {
	points := map[standings.Ladder]int{}
	for _, r := range s.Forget(match.Forgotten).Rivals { // data in format 2 can list several forgotten opponents, who count as one
		for i, e := range r.Results {
			points[e.Ladder] += e.Points
			if i < CountedPerOpponent {
				points[standings.Overall] += e.Points
			}
		}
	}
	return points
}

// Forget takes an opponent's id out of the score. All forgotten opponents count as one, or someone could hand out
// fresh points each time that they came back.
func (s Score) Forget(u match.UserID) Score {
	rivals := s.Rivals
	gone := func(r Rival) bool { return r.User == u || r.User == match.Forgotten }
	s.Rivals = slices.DeleteFunc(slices.Clone(rivals), gone)
	for _, r := range rivals {
		for _, e := range r.Results {
			if gone(r) {
				s, _ = s.Enter(match.Forgotten, e)
			}
		}
	}
	return s
}

// Validate reports what is wrong with a record that came from outside the process.
func (s Score) Validate() error {
	if s.Guild == 0 || !match.IsPerson(s.User) || s.Month <= 0 || s.Month.Add(0) != s.Month {
		return errors.New("a score needs a guild, a user and a month such as 202612")
	}
	seen := map[match.UserID]bool{s.User: true, match.Anyone: true, match.Computer: true}
	for _, r := range s.Rivals {
		if seen[r.User] {
			return fmt.Errorf("%v cannot be an opponent in this score, or is one twice", r.User)
		}
		seen[r.User] = r.User != match.Forgotten
		for _, e := range r.Results {
			if _, ok := e.Ladder.Rules(); !ok || e.Match == 0 || e.Points < match.Draw.Points() || e.Points > match.Win.Points() {
				return errors.New("a result in a score needs a match, a rule set, and 1 or 2 points")
			}
		}
	}
	return nil
}

// Race is one page of a month's table. Titles has the champions of earlier months, latest first.
type Race struct {
	Month  Month
	Racers []Racer
	Titles []Title
	// Complete is unset while the server's earlier games are still being counted.
	Complete bool
}

// Racer is a line of a month's table. Equal points share a rank.
type Racer struct {
	User         match.UserID
	Name         string
	Rank, Points int
}

// Title names the winners of a month. Others is set if more players tied for first than Champions lists.
type Title struct {
	Month     Month
	Champions []Racer
	Others    bool
}
