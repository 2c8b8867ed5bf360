package cli

import (
	"strings"

	"mancalabot/cli/internal/terminal"
)

type replayCmd struct {
	Board boardFlags `embed:""`
	Moves []string   `arg:"" help:"The pits sown, one digit each, such as 361, 3 6 1 or '1. 36 1'; or a pasted record."`
}

func (c replayCmd) Run(env Env) error {
	start, err := c.Board.start()
	if err != nil {
		return err
	}
	// An illegal move is wrong use, unlike a failure to write the board.
	game, err := readGame(start, strings.Join(c.Moves, " "))
	if err != nil {
		return usageError{err}
	}
	return terminal.Replay(env.Stdout, start, game.Moves())
}
