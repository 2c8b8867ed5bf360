package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mancalabot/internal/lines"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

type solveCmd struct {
	Rules    string   `default:"${rules}" placeholder:"R" help:"Rule set: classic or kalah (default ${default})."`
	Table    *uint    `placeholder:"SEEDS" help:"Build an endgame table for up to this many seeds in play; 0 for none (default a third of the position's, if memory allows)."`
	Threads  uint     `placeholder:"N" help:"Threads to search on (default and at most one for each processor)."`
	Memory   uint     `default:"1024" placeholder:"MIB" help:"Limit for the table and the cache together, in MiB (default ${default}, which holds 23 seeds on 6 pits)."`
	Position []string `arg:"" optional:"" help:"Such as '3,3,3,3,3,3/0/3,3,3,3,3,3/0 a'. Without it, one a line is read from standard input."`
}

func (c solveCmd) Run(ctx context.Context, env Env) error {
	rules, err := mancala.ParseRules(strings.ToLower(c.Rules))
	if err != nil {
		return usageError{err}
	}
	if c.Memory == 0 {
		return usageError{errors.New("--memory must be at least 1")}
	}
	progress := newProgressLine(env.Stderr)
	options := engine.SolverOptions{
		Table:    engine.AutoTable,
		Threads:  int(min(c.Threads, math.MaxInt32)),
		Memory:   int64(min(c.Memory, math.MaxInt32)) << 20,
		Progress: progress.show,
	}
	if c.Table != nil {
		options.Table = int(min(*c.Table, math.MaxInt32))
	}
	solver, err := engine.NewSolver(rules, options)
	if err != nil {
		return usageError{err}
	}

	solve := func(notation string) error {
		position, err := readPosition(rules, notation)
		if err != nil {
			return usageError{err}
		}
		solution, err := solver.Solve(ctx, position)
		progress.erase()
		switch {
		case errors.Is(err, engine.ErrTableTooLarge):
			return usageError{fmt.Errorf("%w; lower --table or raise --memory", err)}
		case errors.Is(err, mancala.ErrGameOver):
			return usageError{err}
		case err != nil:
			return err
		}
		_, err = fmt.Fprintln(env.Stdout, solution.Value, solution.Pit)
		return err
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
			} else if plain(line) != "" {
				err = do(line)
			}
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progressLine rewrites one line of a terminal, and is silent anywhere else.
type progressLine struct {
	out   io.Writer
	width int // of the text on show
}

func newProgressLine(stderr io.Writer) *progressLine {
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressLine{out: file}
	}
	return &progressLine{out: io.Discard}
}

func (l *progressLine) show(p engine.Progress) {
	text := fmt.Sprintf("Searching: the value is between %d and %d", p.Least, p.Most)
	if p.Built < p.Table {
		text = fmt.Sprintf("Building the endgame table: %d of %d seeds", p.Built+1, p.Table)
	}
	l.width = max(l.width, len(text))
	fmt.Fprintf(l.out, "\r%-*s", l.width, text)
}

func (l *progressLine) erase() {
	if l.width > 0 {
		fmt.Fprintf(l.out, "\r%*s\r", l.width+len("^C"), "")
		l.width = 0
	}
}
