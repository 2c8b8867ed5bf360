package commands

import (
	"context"

	"mancalabot/commands/internal/view"

	"github.com/bwmarrin/discordgo"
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

func (forgetButton) action() action { return action{name: "forget!", kind: Update} }

func (forgetButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if err := h.referee.Players.Forget(ctx, req.User); err != nil {
		h.log.Error("a user could not be forgotten", "err", err)
		return Reply{Kind: Update, Message: Message{ // there is no longer anything to cancel
			Content: req.reader.Text("forget.unfinished"),
			Rows:    []buttonRow{row(styled(discordgo.DangerButton, req.reader.Text("button.finish_erasing"), forgetButton{}))},
		}}, nil
	}
	return updated(req.reader.Text("forget.done")), nil
}

func confirmForget(l view.Look) Message {
	return confirm(l, l.Text("forget.ask"), "button.yes_forget", forgetButton{})
}
