package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/mancala"
)

var pitOption = required(numberOption("pit", "The number of one of your pits", 1, mancala.MaxPits))

var sowCommand = subcommand{
	name: "sow", description: "Make a move in your game here, as the pit buttons do",
	options: []*option{pitOption},
	kind:    Public, handle: (*Handlers).sow,
}

func (h *Handlers) sow(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Sow(ctx, req.Act, req.number(pitOption, 0))
	return h.show(ctx, Public, req, m, err)
}

func (h *Handlers) press(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Press(ctx, req.Act, req.button.Match, req.button.Ply, req.button.Pit)
	return h.show(ctx, Update, req, m, err)
}

var boardCommand = subcommand{
	name: "board", description: "Post your game here again, at the bottom of the channel",
	kind: Public, handle: (*Handlers).board,
}

func (h *Handlers) board(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Board(ctx, req.Act)
	return h.show(ctx, Public, req, m, err)
}

var recordCommand = subcommand{
	name: "record", description: "Get the moves and position of your latest game here",
	kind: Private, handle: (*Handlers).record,
}

func (h *Handlers) record(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Latest(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Private, Message: view.Record(h.referee.WithNames(ctx, m))}, nil
}
