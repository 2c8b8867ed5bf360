package cli

import (
	"mancalabot/internal/terminal"
	"mancalabot/mancala"
)

type replayCmd struct {
	Board boardFlags `embed:""`
	Moves string     `arg:"" help:"The pits sown, one digit each, such as 3625."`
}

func (c replayCmd) Run(env Env) error {
	start, err := c.Board.start()
	if err != nil {
		return err
	}
	// An illegal move is wrong use, unlike a failure to write the board.
	if _, err := mancala.NewGame(start).Replay(c.Moves); err != nil {
		return usageError{err}
	}
	return terminal.Replay(env.Stdout, start, c.Moves)
}
