package commands

import (
	"context"
	"fmt"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
)

const defaultLevel = 2

var levelOption = numberOption("level",
	fmt.Sprintf("From %d, for beginners, to %d (default %d)", engine.MinLevel, engine.MaxLevel, defaultLevel), engine.MinLevel, engine.MaxLevel)

var computerCommand = subcommand{
	action:      action{name: "computer", kind: Public},
	description: "Play against the computer",
	options:     []*option{levelOption, rulesOption, pitsOption, seedsOption, firstOption}, handle: (*Handlers).computer,
}

func (h *Handlers) computer(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	start, err := req.start(server.Rules)
	if err != nil {
		return noSuchBoard(err), nil
	}
	level := min(max(req.number(levelOption, defaultLevel), engine.MinLevel), engine.MaxLevel)
	m, err := h.referee.Challenges.Create(ctx, req.Act, match.Terms{Opponent: match.Computer, Start: start, Side: req.side(), Level: level})
	return h.show(ctx, Public, req, m, err)
}
