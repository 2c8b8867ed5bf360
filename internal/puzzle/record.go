package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mancalabot/internal/match"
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

// Streak counts the days in a row on which someone solved a daily puzzle.
type Streak struct {
	Days int  `json:"days"`
	Best int  `json:"best"`
	Last Date `json:"last"`
}

// At returns the streak's length, which is 0 once a whole day has been missed.
func (s Streak) At(now time.Time) int {
	if s.Last < DateOf(now.Add(-24*time.Hour)) {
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

// Attempt is what someone did with a daily puzzle on its own day. Nothing is ever taken out of it, and repeating a
// press changes nothing, so old buttons cannot improve a result or count twice.
type Attempt struct {
	Date Date `json:"date"`
	// Wrong lists each sequence of moves that failed, separated by spaces.
	Wrong string `json:"wrong,omitempty"`
	// Solved and Revealed each end the attempt, so only the first to happen is set.
	Solved   bool               `json:"solved,omitempty"`
	Revealed bool               `json:"revealed,omitempty"`
	SharedIn [3]match.ChannelID `json:"shared_in,omitzero"`
	// Sharing is when the last press of Share was answered, until that answer is known to have arrived.
	Sharing time.Time `json:"sharing,omitzero"`
}

// Tries returns the number of different wrong sequences, plus one for the current or successful try.
func (a Attempt) Tries() int { return len(strings.Fields(a.Wrong)) + 1 }

// Record is a person's streak, with their latest attempt under each rule set that has puzzles. Its fields are the
// stored format, so a rule set that gains puzzles needs a field here, with the rule set's name in JSON.
type Record struct {
	Streak  Streak  `json:"streak,omitzero"`
	Classic Attempt `json:"classic,omitzero"`
	Kalah   Attempt `json:"kalah,omitzero"`
}

func (p *Record) latest(rules mancala.Rules) *Attempt {
	if rules == mancala.Kalah {
		return &p.Kalah
	}
	return &p.Classic
}

// Attempt returns the attempt at a day's puzzle. Only the latest is kept, so it is empty once a later puzzle has been
// tried.
func (p Record) Attempt(rules mancala.Rules, date Date) Attempt {
	if a := *p.latest(rules); a.Date == date {
		return a
	}
	return Attempt{Date: date}
}

// open returns the attempt to add to. It returns nil if the puzzle no longer counts, because its day is over or it has
// already been solved or revealed.
func (p *Record) open(rules mancala.Rules, date Date, now time.Time) *Attempt {
	a, kept := p.Attempt(rules, date), p.latest(rules)
	if date != DateOf(now) || date < kept.Date || a.Solved || a.Revealed { // another replica's clock may be past midnight
		return nil
	}
	*kept = a
	return kept
}

// Miss records a sequence of moves whose last move is wrong.
func (p Record) Miss(rules mancala.Rules, date Date, line string, now time.Time) Record {
	if a := p.open(rules, date, now); a != nil && !slices.Contains(strings.Fields(a.Wrong), line) {
		a.Wrong = strings.TrimSpace(a.Wrong + " " + line)
	}
	return p
}

// Reveal notes that the solution was shown.
func (p Record) Reveal(rules mancala.Rules, date Date, now time.Time) Record {
	if a := p.open(rules, date, now); a != nil {
		a.Revealed = true
	}
	return p
}

// Solve notes a solved puzzle. The first puzzle solved each day extends the streak.
func (p Record) Solve(rules mancala.Rules, date Date, now time.Time) Record {
	if a := p.open(rules, date, now); a != nil {
		a.Solved = true
		p.Streak = p.Streak.extended(now)
	}
	return p
}

// shareTime is how long a reply to Share may be on its way. Until then another press is refused, so that a double
// tap does not post twice.
const shareTime = 3 * time.Second

// Share notes that a result is about to be posted in a channel, or refuses if it may not be.
func (p Record) Share(rules mancala.Rules, date Date, channel match.ChannelID, now time.Time) (Record, error) {
	switch a := p.Attempt(rules, date); {
	case !a.Solved:
		return p, match.ErrNothingToShare
	case slices.Contains(a.SharedIn[:], channel):
		return p, match.ErrSharedHere
	case !slices.Contains(a.SharedIn[:], 0):
		return p, match.ErrSharedEnough
	case now.Sub(a.Sharing) < shareTime:
		return p, match.ErrBusy
	}
	p.latest(rules).Sharing = now
	return p, nil
}

// Shared notes that a result has been posted in a channel.
func (p Record) Shared(rules mancala.Rules, date Date, channel match.ChannelID) Record {
	if a := p.latest(rules); a.Date == date && slices.Contains(a.SharedIn[:], 0) {
		a.SharedIn[slices.Index(a.SharedIn[:], 0)], a.Sharing = channel, time.Time{}
	}
	return p
}

// Validate reports what is wrong with a record that came from outside the process.
func (p Record) Validate() error {
	if s := p.Streak; s != (Streak{}) && (s.Days < 1 || s.Best < s.Days || s.Last.Validate() != nil) {
		return errors.New("a puzzle streak needs a date, and from 1 day to its best")
	}
	for _, rules := range Rules() {
		a := *p.latest(rules)
		if a != (Attempt{}) && (a.Date.Validate() != nil || a.Solved && a.Revealed) {
			return errors.New("an attempt at a puzzle needs a date, and cannot be both solved and revealed")
		}
	}
	return nil
}

// Sitting is a person's progress on one day's puzzle, with what else is needed to show it to them.
type Sitting struct {
	Attempt
	Rules  mancala.Rules
	Late   bool // the puzzle's day is over
	Streak int
	Plain  bool // the person wants boards as text
}
