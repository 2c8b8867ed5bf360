package commands

import (
	"context"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
)

const defaultLevel = 2

var levelOption = numberOption("level", "option.level", engine.MinLevel, engine.MaxLevel)

var computerCommand = subcommand{
	action:      action{name: "computer", kind: Public},
	description: "command.computer",
	options:     []*option{levelOption, rulesOption, pitsOption, seedsOption, firstOption, startOption}, handle: (*Handlers).computer,
}

func (h *Handlers) computer(ctx context.Context, req request) (Reply, error) {
	level := min(max(req.number(levelOption, defaultLevel), engine.MinLevel), engine.MaxLevel)
	return h.create(ctx, req, match.Terms{Opponent: match.Computer, Level: level})
}
