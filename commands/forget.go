package commands

import (
	"context"

	"mancalabot/commands/internal/view"
)

var forgetCommand = subcommand{
	name: "forget", description: "Erase everything that the bot has stored about you",
	kind: Private,
	handle: func(*Handlers, context.Context, request) (Reply, error) {
		return Reply{Kind: Private, Message: view.ConfirmForget()}, nil
	},
}

func (h *Handlers) confirmForget(ctx context.Context, req request) (Reply, error) {
	if err := h.referee.Players.Forget(ctx, req.User); err != nil {
		h.log.Error("a user could not be forgotten", "err", err)
		return Reply{Kind: Update, Message: view.ForgetUnfinished()}, nil
	}
	return updated("Done. I no longer hold your id, your name or any record of yours."), nil
}
