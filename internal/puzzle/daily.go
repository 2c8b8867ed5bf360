package puzzle

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"mancalabot/mancala"
)

//go:generate go run ./internal/generate

// Each list holds whole weeks, Monday first. A line is a position, its depth,
// the number of steps, and the solution.
var (
	//go:embed classic.txt
	classicList string
	//go:embed kalah.txt
	kalahList string
)

// MaxDifficulty is the difficulty of a Sunday.
const MaxDifficulty = 7

// ErrNoPuzzles reports a rule set that is not among [Rules].
var ErrNoPuzzles = errors.New("there are puzzles only for classic and kalah")

// Epoch returns the Monday of each list's first line. An earlier date wraps round to a puzzle yet to come.
func Epoch() time.Time { return time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC) }

// Rules lists the rule sets that have a daily puzzle, the default first.
func Rules() []mancala.Rules { return []mancala.Rules{mancala.Classic, mancala.Kalah} }

// Daily returns the puzzle of the UTC day in which date falls. Every day has
// one, since the list goes round.
func Daily(rules mancala.Rules, date time.Time) (Puzzle, error) {
	var list string
	switch rules {
	case mancala.Classic:
		list = classicList
	case mancala.Kalah:
		list = kalahList
	default:
		return Puzzle{}, ErrNoPuzzles
	}
	const day = 24 * time.Hour
	date = date.UTC().Truncate(day)
	lines := strings.Split(strings.TrimSpace(list), "\n")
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
