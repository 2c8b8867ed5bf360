package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var styleOption = choiceOption("board", "How the boards of your games are shown",
	&choice{Name: "Emoji", Value: "emoji"}, &choice{Name: "Plain text, for screen readers", Value: "text"})

var noticesOption = boolOption("notices", "Whether to be pinged when your turn has waited a while")

var settingsCommand = subcommand{
	name: "settings", description: "See or change your own settings",
	options: []*option{styleOption, noticesOption},
	kind:    Private, handle: (*Handlers).settings,
}

func (h *Handlers) settings(ctx context.Context, req request) (Reply, error) {
	profile, err := h.referee.Players.Configure(ctx, req.User, func(p *match.Profile) {
		if style := value(req, styleOption, ""); style != "" {
			p.Plain = style == "text"
		}
		p.Quiet = !value(req, noticesOption, !p.Quiet)
	})
	return Reply{Kind: Private, Message: view.Settings(profile)}, err
}
