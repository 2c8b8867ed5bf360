package commands

import (
	"context"
	"time"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/mancala"
)

var pitOption = required(numberOption("pit", "The number of one of your pits", 1, mancala.MaxPits))

var sowCommand = subcommand{
	name: "sow", description: "Make a move in your game here, as the pit buttons do",
	options: []*option{pitOption},
	kind:    Public, handle: (*Handlers).sow,
}

func (h *Handlers) sow(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.ActSeated(ctx, req.Act, func(m match.Match, now time.Time) (match.Match, error) {
		if req.ID < m.LastAct { // a command names no ply, so this is how a late repeat is known
			return m, match.ErrOutdated
		}
		return m.Sow(req.User, req.number(pitOption, 0), now)
	})
	return h.show(ctx, Public, req, m, err)
}

func (h *Handlers) press(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, func(m match.Match, now time.Time) (match.Match, error) {
		if req.button.Ply != m.Ply() {
			return m, match.ErrOutdated
		}
		return m.Sow(req.User, req.button.Pit, now)
	})
	return h.show(ctx, Update, req, m, err)
}

var boardCommand = subcommand{
	name: "board", description: "Post your game here again, at the bottom of the channel",
	kind: Public, handle: (*Handlers).board,
}

func (h *Handlers) board(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Board(ctx, req.Act)
	return h.show(ctx, Public, req, m, err)
}

var recordCommand = subcommand{
	name: "record", description: "Get the moves and position of your latest game here",
	kind: Private, handle: (*Handlers).record,
}

func (h *Handlers) record(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Latest(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Private, Message: view.Record(h.referee.Players.WithNames(ctx, m))}, nil
}
