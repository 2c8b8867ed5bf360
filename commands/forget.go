package commands

import (
	"context"
	"errors"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var forgetCommand = subcommand{
	action:      action{name: "forget", kind: Private},
	description: "command.forget",
	handle: func(_ *Handlers, _ context.Context, req request) (Reply, error) {
		return Reply{Kind: Private, Message: confirmForget(req.reader)}, nil
	},
	buttons: []button{forgetButton{}},
}

type forgetButton struct{}

func (forgetButton) action() action { return action{name: "forget!", kind: Update, offBoard: true} }

func (forgetButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	err := h.referee.Players.Forget(ctx, req.User)
	if errors.Is(err, match.ErrErasing) {
		h.log.Error("a user is not yet forgotten; will try again", "err", err)
		return updated(req.reader.Text("forget.unfinished")), nil
	}
	return updated(req.reader.Text("forget.done")), err
}

func confirmForget(l view.Look) Message {
	return confirm(l, l.Text("forget.ask"), "button.yes_forget", forgetButton{})
}
