package commands

import (
	"context"
	"fmt"

	"mancalabot/internal/words"
)

var hintCommand = subcommand{
	action:      action{name: "hint", kind: Private, slow: true},
	description: "Ask for a good move in your game against the computer",
	handle:      afterCatchUp((*Handlers).hint),
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	m, advice, err := h.referee.Computer.Hint(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return private(fmt.Sprintf("💡 **Sow pit %d:** %s.\n%s", advice.Pit, words.Reason(m.Position(), advice.Pit), words.Outlook(advice.Score.Seeds, advice.Score.Exact))), nil
}
