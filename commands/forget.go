package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"
)

var forgetCommand = subcommand{
	action:      action{name: "forget", kind: Private},
	description: "Erase everything that the bot has stored about you",
	handle: func(*Handlers, context.Context, request) (Reply, error) {
		return Reply{Kind: Private, Message: confirmForget()}, nil
	},
	buttons: []button{forgetButton{}},
}

type forgetButton struct{}

func (forgetButton) action() action { return action{name: "forget!", kind: Update} }

func (forgetButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if err := h.referee.Players.Forget(ctx, req.User); err != nil {
		h.log.Error("a user could not be forgotten", "err", err)
		return Reply{Kind: Update, Message: Message{ // there is no longer anything to cancel
			Content: "I couldn't finish erasing your data. Some may be gone, and your games resigned. Press the button in a moment, and I will carry on.",
			Rows:    []buttonRow{row(styled(discordgo.DangerButton, "Finish erasing", forgetButton{}))},
		}}, nil
	}
	return updated("Done. I no longer hold your id, your name or any record of yours."), nil
}

func confirmForget() Message {
	return confirm("Erase your id, name, ratings, results, puzzle streak and settings, in every server and chat? Your unfinished games are resigned first, and you leave any tournament. "+
		"Your opponents keep their results, against a former player. This cannot be undone.",
		"Yes, forget me", forgetButton{})
}
