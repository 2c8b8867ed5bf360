package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/mancala"
)

var topicOption = rulesChoice("Which rules to explain")

var helpCommand = subcommand{
	name: "help", description: "Learn the game in a minute",
	options: []*option{topicOption},
	kind:    Private, handle: (*Handlers).help,
}

func (h *Handlers) help(_ context.Context, req request) (Reply, error) {
	return Reply{Kind: Private, Message: view.Help(req.rules(topicOption, mancala.Classic), req.granted)}, nil
}

func (h *Handlers) rules(_ context.Context, req request) (Reply, error) {
	return Reply{Kind: Private, Message: view.Rules(req.button.Rules)}, nil
}
