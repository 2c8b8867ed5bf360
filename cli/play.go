package cli

import (
	"context"
	"fmt"
	"math/rand/v2"

	"mancalabot/cli/internal/terminal"
	"mancalabot/mancala/engine"
)

type playCmd struct {
	Board    boardFlags `embed:""`
	Computer *int       `placeholder:"LEVEL" help:"Play the computer, from 1 (easy) to 5 (strongest). You move first."`
}

func (c playCmd) Run(ctx context.Context, env Env) error {
	start, err := c.Board.start()
	if err != nil {
		return err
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
