package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mancalabot/mancala"
)

// Date is a day in UTC, as "2026-03-01". Later dates are larger.
type Date string

// DateOf returns the day that a moment falls on.
func DateOf(t time.Time) Date { return Date(t.UTC().Format(time.DateOnly)) }

// Start returns the first moment of a valid date.
func (d Date) Start() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// Validate reports whether d is a date.
func (d Date) Validate() error {
	if DateOf(d.Start()) != d {
		return fmt.Errorf("%.30q is not a date", string(d))
	}
	return nil
}

// Streak counts the days running on which someone solved a daily puzzle.
type Streak struct {
	Days int  `json:"days"`
	Best int  `json:"best"`
	Last Date `json:"last"`
}

// At returns the streak's length, which is 0 once a whole day has been missed.
func (s Streak) At(now time.Time) int {
	if s.Last < DateOf(now.Add(-day)) {
		return 0
	}
	return s.Days
}

func (s Streak) extended(now time.Time) Streak {
	if s.Last >= DateOf(now) {
		return s
	}
	days := s.At(now) + 1
	return Streak{Days: days, Best: max(s.Best, days), Last: DateOf(now)}
}

// Attempt is what someone did with a daily puzzle on its day. It only ever gains, and the same press
// adds the same thing, so no old or repeated button can improve it or count twice.
type Attempt struct {
	Date Date `json:"date"`
	// Wrong lists each line of pits that failed, with spaces between.
	Wrong string `json:"wrong,omitempty"`
	// Solved and Revealed each close the attempt: whichever comes first stands.
	Solved   bool         `json:"solved,omitempty"`
	Revealed bool         `json:"revealed,omitempty"`
	SharedIn [3]ChannelID `json:"shared_in,omitzero"`
}

// Tries counts the different wrong lines, and the try after them.
func (a Attempt) Tries() int { return len(strings.Fields(a.Wrong)) + 1 }

// Puzzles is a person's streak, with their latest attempt under each rule set that has puzzles.
type Puzzles struct {
	Streak  Streak  `json:"streak,omitzero"`
	Classic Attempt `json:"classic,omitzero"`
	Kalah   Attempt `json:"kalah,omitzero"`
}

func (p *Puzzles) latest(rules mancala.Rules) *Attempt {
	if rules == mancala.Kalah {
		return &p.Kalah
	}
	return &p.Classic
}

// Attempt returns what is kept of a day's puzzle, which is nothing once a later one has been tried.
func (p Puzzles) Attempt(rules mancala.Rules, date Date) Attempt {
	if a := *p.latest(rules); a.Date == date {
		return a
	}
	return Attempt{Date: date}
}

// open returns the attempt to add to, or nil if the puzzle is now only practice.
func (p *Puzzles) open(rules mancala.Rules, date Date, now time.Time) *Attempt {
	a, kept := p.Attempt(rules, date), p.latest(rules)
	if date != DateOf(now) || date < kept.Date || a.Solved || a.Revealed { // another replica's clock may be past midnight
		return nil
	}
	*kept = a
	return kept
}

// Miss notes a line of pits whose last move fails.
func (p Puzzles) Miss(rules mancala.Rules, date Date, line string, now time.Time) Puzzles {
	if a := p.open(rules, date, now); a != nil && !slices.Contains(strings.Fields(a.Wrong), line) {
		a.Wrong = strings.TrimSpace(a.Wrong + " " + line)
	}
	return p
}

// Reveal notes that the solution was shown.
func (p Puzzles) Reveal(rules mancala.Rules, date Date, now time.Time) Puzzles {
	if a := p.open(rules, date, now); a != nil {
		a.Revealed = true
	}
	return p
}

// Solve notes a solved puzzle. The first of a day extends the streak.
func (p Puzzles) Solve(rules mancala.Rules, date Date, now time.Time) Puzzles {
	if a := p.open(rules, date, now); a != nil {
		a.Solved = true
		p.Streak = p.Streak.extended(now)
	}
	return p
}

// The refusals of puzzles.
const (
	ErrNoPuzzle       Refusal = "I have no such puzzle or move. Play today's with `/mancala puzzle`."
	ErrNothingToShare Refusal = "You can share only your latest puzzle, solved on its day without the solution. Play today's with `/mancala puzzle`."
	ErrSharedHere     Refusal = "You have already shared this result here. There is a new puzzle at midnight UTC."
	ErrSharedEnough   Refusal = "You have shared this result in three channels, which is the most. There is a new puzzle at midnight UTC."
)

// Share notes that a result is being posted in a channel.
func (p Puzzles) Share(rules mancala.Rules, date Date, channel ChannelID) (Puzzles, error) {
	a := p.Attempt(rules, date)
	free := slices.Index(a.SharedIn[:], 0)
	switch {
	case !a.Solved:
		return p, ErrNothingToShare
	case slices.Contains(a.SharedIn[:], channel):
		return p, ErrSharedHere
	case free < 0:
		return p, ErrSharedEnough
	}
	p.latest(rules).SharedIn[free] = channel
	return p, nil
}

func (p Puzzles) validate() error {
	if s := p.Streak; s != (Streak{}) && (s.Days < 1 || s.Best < s.Days || s.Last.Validate() != nil) {
		return errors.New("a puzzle streak needs a date, and from 1 day to its best")
	}
	for _, a := range []Attempt{p.Classic, p.Kalah} {
		if a != (Attempt{}) && (a.Date.Validate() != nil || a.Solved && a.Revealed) {
			return errors.New("an attempt at a puzzle needs a date, and cannot be both solved and revealed")
		}
	}
	return nil
}

// Sitting is how a person stands with one day's puzzle at some moment.
type Sitting struct {
	Attempt
	Rules  mancala.Rules
	Late   bool // its day is over
	Streak int
	Plain  bool // they want boards in words
}

// Sitting returns how the person stands with a day's puzzle.
func (p Profile) Sitting(rules mancala.Rules, date Date, now time.Time) Sitting {
	return Sitting{p.Puzzles.Attempt(rules, date), rules, date < DateOf(now), p.Puzzles.Streak.At(now), p.Plain}
}
