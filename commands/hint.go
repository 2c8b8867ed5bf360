package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/words"
)

var hintCommand = subcommand{
	action:      action{name: "hint", kind: Private, slow: true},
	description: "command.hint",
	handle:      afterCatchUp((*Handlers).hint),
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	m, advice, err := h.referee.Computer.Hint(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	l := req.reader
	move := view.Sentences("💡", l.Say("hint.sow", words.Args{Pit: advice.Pit}), l.Reason(m.Position(), advice.Pit))
	return private(view.Lines(move, l.Outlook(advice.Score.Seeds, advice.Score.Exact))), nil
}
