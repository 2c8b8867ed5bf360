package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"mancalabot/cli/internal/terminal"
	"mancalabot/internal/notation"
	"mancalabot/internal/puzzle"
)

type puzzleCmd struct {
	Date  *string `placeholder:"YYYY-MM-DD" help:"The day whose puzzle to set (default today, in UTC)."`
	Rules string  `default:"${rules}" placeholder:"R" help:"Rule set: classic or kalah (default ${default})."`
}

func (c puzzleCmd) Run(ctx context.Context, env Env) error {
	rules, err := readRules(c.Rules)
	if err != nil {
		return usageError{fmt.Errorf("%w, not %.20q", puzzle.ErrNoPuzzles, c.Rules)}
	}
	var date time.Time
	if c.Date == nil {
		date = env.Clock.Now()
	} else if date, err = readDate(*c.Date); err != nil {
		return usageError{err}
	}
	p, err := puzzle.Daily(rules, date)
	switch {
	case errors.Is(err, puzzle.ErrNoPuzzles):
		return usageError{fmt.Errorf("%w, not %v", err, rules)}
	case err != nil:
		return err
	case isTerminal(env.Stdin) && isTerminal(env.Stdout):
		return terminal.PlayPuzzle(ctx, env.Stdin, env.Stdout, p)
	default:
		return terminal.ShowPuzzle(env.Stdout, p)
	}
}

// yearFirst matches a date in the one order that cannot be misread.
var yearFirst = regexp.MustCompile(`^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)$`)

func readDate(text string) (time.Time, error) {
	parts := yearFirst.FindStringSubmatch(notation.Plain(text))
	if parts == nil {
		return time.Time{}, fmt.Errorf("cannot read the date %.40q: write it as YYYY-MM-DD, such as 2026-01-05", text)
	}
	date, err := time.Parse("2006-1-2", strings.Join(parts[1:], "-"))
	if err != nil {
		return time.Time{}, fmt.Errorf("there is no such date as %s: give the year, the month and then the day", parts[0])
	}
	return date, nil
}
