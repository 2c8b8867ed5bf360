package commands

import (
	"context"

	"mancalabot/commands/internal/view"
)

var topicOption = rulesChoice("Which rules to explain")

var helpCommand = subcommand{
	name: "help", description: "Learn the game in a minute",
	options: []*option{topicOption},
	kind:    Private, handle: (*Handlers).help,
}

func (h *Handlers) help(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	reader, err := h.referee.Players.Profile(ctx, req.User)
	return Reply{Kind: Private, Message: view.Help(req.rules(topicOption, server.Rules), req.granted, view.Host{PrivacyURL: h.PrivacyURL, Contact: h.Contact}, reader, h.emoji)}, err
}

func (h *Handlers) rules(ctx context.Context, req request) (Reply, error) {
	reader, err := h.referee.Players.Profile(ctx, req.User)
	return Reply{Kind: Private, Message: view.Rules(req.button.Rules, reader, h.emoji)}, err
}
