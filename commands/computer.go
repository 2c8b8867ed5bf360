package commands

import (
	"context"
	"fmt"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
)

const defaultLevel = 2

var levelOption = numberOption("level",
	fmt.Sprintf("From %d, for beginners, to %d (default %d)", engine.MinLevel, engine.MaxLevel, defaultLevel), engine.MinLevel, engine.MaxLevel)

var computerCommand = subcommand{
	name: "computer", description: "Play against the computer",
	options: []*option{levelOption, rulesOption, pitsOption, seedsOption, firstOption},
	kind:    Public, handle: (*Handlers).computer,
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

var hintCommand = subcommand{
	name: "hint", description: "Ask for a good move in your game against the computer",
	kind: Private, slow: true, handle: (*Handlers).hint,
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	m, advice, err := h.referee.Computer.Hint(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Private, Message: view.Hint(m.Position(), advice)}, nil
}
