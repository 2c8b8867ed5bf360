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
	action:      action{name: "settings", kind: Private, offBoard: true},
	description: "See or change your own settings",
	options:     []*option{styleOption, noticesOption}, handle: (*Handlers).settings,
}

func (h *Handlers) settings(ctx context.Context, req request) (Reply, error) {
	profile, err := h.referee.Players.Configure(ctx, req.User, func(p *match.Profile) {
		if style := value(req, styleOption, ""); style != "" {
			p.Plain = style == "text"
		}
		p.Quiet = !value(req, noticesOption, !p.Quiet)
	})
	style, notices := "emoji", "on, so I ping you when your turn has waited a while"
	if profile.Plain {
		style = "plain text, for both players in your games"
	}
	if profile.Quiet {
		notices = "off, so `/mancala games` is the way to see what awaits you"
	}
	return private(view.Lines(
		"**Your settings, in every server**",
		"Board: "+style+".",
		"Notices: "+notices+".",
		"Change one with the options of `/mancala settings`.",
	)), err
}
