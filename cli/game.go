package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"

	"mancalabot/cli/internal/terminal"
	"mancalabot/internal/notation"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

type playCmd struct {
	Board    boardFlags `embed:""`
	Computer *int       `placeholder:"LEVEL" help:"Play the computer, from 1 (easy) to 5 (strongest). You move first."`
}

func (c playCmd) Run(ctx context.Context, env Env) error {
	start, err := c.Board.start(notation.Record{})
	if err != nil {
		return usageError{err}
	}
	if c.Computer == nil {
		return terminal.Play(ctx, env.Stdin, env.Stdout, start)
	}
	level := *c.Computer
	if level < engine.MinLevel || level > engine.MaxLevel {
		return usageError{fmt.Errorf("the computer's level is from %d to %d, not %d", engine.MinLevel, engine.MaxLevel, level)}
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	return terminal.PlayComputer(ctx, env.Stdin, env.Stdout, start, level, random)
}

// gameArgs give a game by its start and its moves.
type gameArgs struct {
	Board boardFlags `embed:""`
	Moves []string   `arg:"" optional:"" help:"The pits sown, one digit each, such as 361, 3 6 1 or '1. 36 1'; Oware's letters, such as FfBb; pairs of pits, such as '1. 76 98'; or a pasted record."`
}

// game reads the game. If its moves could be read in two ways, it tells out which it chose.
func (a gameArgs) game(out io.Writer) (mancala.Game, error) {
	record := notation.Split(strings.Join(a.Moves, " "))
	if len(a.Moves) == 0 {
		if a.Board.From == nil {
			return mancala.Game{}, errors.New("give the moves, such as 361, or a pasted record")
		}
		if from := notation.Split(*a.Board.From); from.Whole {
			record = from
		}
	}
	start, err := a.Board.start(record)
	if err != nil {
		return mancala.Game{}, err
	}
	game, note, err := record.Play(start)
	if err == nil && note != "" {
		_, err = fmt.Fprintf(out, "%s\n\n", note)
	}
	return game, err
}

type replayCmd struct {
	Args gameArgs `embed:""`
}

func (c replayCmd) Run(env Env) error {
	game, err := c.Args.game(env.Stdout)
	if err != nil {
		return usageError{err}
	}
	return terminal.Replay(env.Stdout, game.Start(), game.Moves())
}

type reviewCmd struct {
	Args gameArgs `embed:""`
}

func (c reviewCmd) Run(ctx context.Context, env Env) error {
	game, err := c.Args.game(env.Stdout)
	if err != nil {
		return usageError{err}
	}
	if game.Len() == 0 {
		return usageError{errors.New("there are no moves to review: give some, such as 361")}
	}
	stop := newStopwatch(env).start("Reviewing " + terminal.Count(game.Len(), "move"))
	report, err := engine.Review(ctx, game)
	stop()
	if err != nil {
		return err
	}
	return terminal.Review(env.Stdout, game, report)
}

var spacedSeparator = regexp.MustCompile(` ?([,/]) ?`)

// readPosition is [mancala.Parse] for a position that was typed or pasted.
func readPosition(rules mancala.Rules, text string) (mancala.Position, error) {
	return mancala.Parse(rules, spacedSeparator.ReplaceAllString(strings.ToLower(notation.Plain(text)), "$1"))
}
