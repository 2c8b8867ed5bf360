package puzzle

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mancalabot/mancala"
)

//go:generate go run ./internal/generate

// lists has a file for each of [Rules], named after it. A file holds whole weeks of puzzles, Monday first. A line
// is a position, its depth, the number of steps, and the solution.
//
//go:embed *.txt
var lists embed.FS

// MaxDifficulty is the difficulty of a Sunday.
const MaxDifficulty = 7

// ErrNoPuzzles reports a rule set that is not among [Rules].
var ErrNoPuzzles = errors.New("there are puzzles only for " + strings.Join(ruleNames(), " and "))

func ruleNames() (names []string) {
	for _, rules := range Rules() {
		names = append(names, rules.String())
	}
	return names
}

// Epoch returns the Monday of each list's first line. An earlier date wraps round to a puzzle yet to come.
func Epoch() time.Time { return time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC) }

// Rules lists the rule sets that have a daily puzzle, the default first.
func Rules() []mancala.Rules {
	return slices.DeleteFunc(mancala.AllRules(), func(r mancala.Rules) bool { return !r.HasPuzzles() })
}

// Daily returns the puzzle of the UTC day in which date falls. Every day has
// one, since the list goes round.
func Daily(rules mancala.Rules, date time.Time) (Puzzle, error) {
	if !rules.HasPuzzles() {
		return Puzzle{}, ErrNoPuzzles
	}
	list, err := lists.ReadFile(rules.String() + ".txt")
	if err != nil {
		return Puzzle{}, err
	}
	const day = 24 * time.Hour
	date = date.UTC().Truncate(day)
	lines := strings.Split(strings.TrimSpace(string(list)), "\n")
	// Seconds, since a Duration spans only 292 years.
	days := int((date.Unix() - Epoch().Unix()) / int64(day/time.Second))
	index := (days%len(lines) + len(lines)) % len(lines)

	p, err := parse(rules, lines[index])
	if err != nil {
		return Puzzle{}, fmt.Errorf("%v puzzle %d: %w", rules, index+1, err)
	}
	p.Date, p.Difficulty = date, index%MaxDifficulty+1
	return p, nil
}

func parse(rules mancala.Rules, line string) (p Puzzle, err error) {
	var board, turn, moves string
	var steps int
	if _, err = fmt.Sscan(line, &board, &turn, &p.Depth, &steps, &moves); err != nil {
		return p, err
	}
	start, err := mancala.Parse(rules, board+" "+turn)
	if err != nil {
		return p, err
	}
	if p.solution, err = mancala.NewGame(start).Replay(moves); err != nil {
		return p, err
	}
	for ply := 0; ply < p.solution.Len() && p.Steps() < steps; ply++ {
		if at := p.solution.At(ply); at.Turn() == mancala.A && len(at.Legal()) > 1 {
			p.asked = append(p.asked, ply)
		}
	}
	return p, nil
}

// Easier returns the day, earlier in the same week, whose puzzle is half as hard as this one. Monday has none.
func (p Puzzle) Easier() (Date, bool) {
	return DateOf(p.Date.AddDate(0, 0, p.Difficulty/2-p.Difficulty)), p.Difficulty > 1
}

// Another returns a past day whose puzzle is as hard as this one: a week earlier, or after the first week the latest
// before today. In the first week itself there is none.
func (p Puzzle) Another(today Date) (Date, bool) {
	day := p.Date.AddDate(0, 0, -7)
	if day.Before(Epoch()) {
		for DateOf(day.AddDate(0, 0, 7)) < today {
			day = day.AddDate(0, 0, 7)
		}
	}
	return DateOf(day), !day.Before(Epoch()) && !day.Equal(p.Date)
}
