package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mancalabot/cli/internal/terminal"
	"mancalabot/internal/lines"
	"mancalabot/internal/notation"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

type solveCmd struct {
	Rules    *string  `placeholder:"R" help:"Rule set: classic or kalah (default ${rules})."`
	Moves    *string  `placeholder:"MOVES" help:"Solve the position after these moves, such as 361, or after a pasted record. They begin from POSITION, or else the standard start."`
	Pits     *int     `placeholder:"N" help:"Pits on each side of the standard start, ${pit_range} (default ${pits})."`
	Seeds    *int     `placeholder:"K" help:"Seeds in each pit of the standard start, ${seed_range} (default ${seeds})."`
	Table    *uint    `placeholder:"SEEDS" help:"Build an endgame table for up to this many seeds in play; 0 for none (default a third of the position's, if memory allows)."`
	Threads  uint     `placeholder:"N" help:"Threads to search on (default and at most one for each processor)."`
	Memory   uint     `default:"1024" placeholder:"MIB" help:"Limit for the table and the cache together, in MiB (default ${default}, which holds 23 seeds on 6 pits)."`
	Position []string `arg:"" optional:"" help:"Such as '3,3,3,3,3,3/0/3,3,3,3,3,3/0 a'. If neither this nor --moves, --pits or --seeds is given, one a line is read from standard input."`
}

func (c solveCmd) Run(ctx context.Context, env Env) error {
	progress := newStopwatch(env)
	if c.Moves != nil || c.Pits != nil || c.Seeds != nil {
		position, err := c.afterMoves()
		if err != nil {
			return usageError{err}
		}
		solver, err := c.solver(position.Rules(), progress)
		if err != nil {
			return usageError{err}
		}
		return answer(ctx, env.Stdout, solver, progress, position)
	}

	rules, err := readRules(given(c.Rules, mancala.Classic.String()))
	if err != nil {
		return usageError{err}
	}
	solver, err := c.solver(rules, progress)
	if err != nil {
		return usageError{err}
	}
	solve := func(text string) error {
		position, err := readPosition(rules, text)
		if err != nil {
			return usageError{err}
		}
		return answer(ctx, env.Stdout, solver, progress, position)
	}
	switch {
	case len(c.Position) > 0:
		return solve(strings.Join(c.Position, " "))
	case isTerminal(env.Stdin):
		fmt.Fprintln(env.Stderr, "Type a position on each line, such as 3,3,3,3,3,3/0/3,3,3,3,3,3/0 a, or press Ctrl+C to stop.")
		return eachLine(ctx, env.Stdin, solve)
	default:
		return eachLine(ctx, transform.NewReader(env.Stdin, unicode.BOMOverride(transform.Nop)), solve)
	}
}

func (c solveCmd) afterMoves() (mancala.Position, error) {
	board := boardFlags{Rules: c.Rules, Pits: c.Pits, Seeds: c.Seeds}
	moves := given(c.Moves, "")
	if c.Moves != nil && notation.Plain(moves) == "" {
		// A script's unset variable must not begin a long solve of the start.
		return mancala.Position{}, errors.New("--moves is empty: give moves such as 361, or use --pits or --seeds alone to solve a start")
	}
	switch rest := strings.Join(c.Position, " "); {
	case strings.Contains(rest, "/"):
		board.From = &rest
	case c.Moves != nil:
		// The shell splits "--moves 3 6 1", which leaves the later moves here.
		moves += " " + rest
	case rest != "":
		return mancala.Position{}, fmt.Errorf("%.80q is not a position: if these are moves, put --moves before them", rest)
	}
	game, err := gameArgs{board, []string{moves}}.game(io.Discard) // no game written in pairs can be solved
	return game.Position(), err
}

func (c solveCmd) solver(rules mancala.Rules, progress *stopwatch) (*engine.Solver, error) {
	if c.Memory == 0 {
		return nil, errors.New("--memory must be at least 1")
	}
	options := engine.SolverOptions{
		Table:   engine.AutoTable,
		Threads: int(min(c.Threads, math.MaxInt32)),
		Memory:  int64(min(c.Memory, math.MaxInt32)) << 20,
		Progress: func(p engine.Progress) {
			if p.Built < p.Table {
				progress.name(fmt.Sprintf("Building the endgame table: %d of %d seeds", p.Built+1, p.Table))
			} else {
				progress.name(fmt.Sprintf("Searching: the value is between %d and %d", p.Least, p.Most))
			}
		},
	}
	if c.Table != nil {
		options.Table = int(min(*c.Table, math.MaxInt32))
	}
	return engine.NewSolver(rules, options)
}

// answer solves a position. A person is told in words, and a program gets VALUE PIT.
func answer(ctx context.Context, out io.Writer, solver *engine.Solver, progress *stopwatch, p mancala.Position) error {
	stop := progress.start("Solving")
	solution, err := solver.Solve(ctx, p)
	stop()
	switch {
	case errors.Is(err, engine.ErrTableTooLarge):
		return usageError{fmt.Errorf("%w; lower --table or raise --memory", err)}
	case errors.Is(err, engine.ErrOutOfMemory):
		return fmt.Errorf("%w; lower --memory", err)
	case errors.Is(err, mancala.ErrGameOver):
		return usageError{err}
	case err != nil:
		return err
	case isTerminal(out):
		return terminal.Solution(out, p, solution)
	}
	_, err = fmt.Fprintln(out, solution.Value, solution.Pit)
	return err
}

// eachLine hands do each line that is not blank, and names the line at which it fails.
func eachLine(ctx context.Context, in io.Reader, do func(string) error) error {
	scanner := bufio.NewScanner(lines.Normalize(in))
	scanned := make(chan bool, 1)
	for number := 1; ; number++ {
		// A read cannot be interrupted, so Ctrl-C leaves it behind.
		go func() { scanned <- scanner.Scan() }()
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case more := <-scanned:
			if !more {
				if err = scanner.Err(); err == nil {
					return nil
				} else if errors.Is(err, bufio.ErrTooLong) {
					err = usageError{errors.New("too long to be a position")}
				}
			} else if line := scanner.Text(); strings.ContainsRune(line, 0) {
				err = usageError{errors.New("this is not UTF-8 text, nor UTF-16 with a byte order mark")}
			} else if notation.Plain(line) != "" {
				err = do(line)
			}
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
}
