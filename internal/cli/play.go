package cli

import (
	"context"

	"mancalabot/internal/terminal"
)

type playCmd struct {
	Board boardFlags `embed:""`
}

func (c playCmd) Run(ctx context.Context, env Env) error {
	start, err := c.Board.start()
	if err != nil {
		return err
	}
	return terminal.Play(ctx, env.Stdin, env.Stdout, start)
}
