package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

var hintCommand = subcommand{
	action:      action{name: "hint", kind: Private, slow: true},
	description: "command.hint",
	handle:      inOneGame(func(_ request, m match.Match) button { return hintButton{m.ID} }, afterCatchUp((*Handlers).hint)),
	buttons:     []button{hintButton{}},
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	return hintButton{}.press(ctx, h, req)
}

type hintButton struct{ Match match.ID }

func (hintButton) action() action { return action{name: "hint", kind: Private, slow: true} }

func (b hintButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	req.Message = 0 // a refusal must not redraw a board into the reply, which is private
	m, err := h.referee.Computer.Hintable(ctx, req.Act, b.Match)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	l := req.reader
	return h.patiently(ctx, Private, l, func(ctx context.Context, patient bool) (Message, error) {
		advice, err := h.referee.Computer.Hint(ctx, req.User, m.Game.Game, patient)
		if err != nil {
			return Message{}, err
		}
		move := view.Sentences("💡", l.Say("hint.sow", words.Args{Pit: advice.Pit}), l.Reason(m.Position(), advice.Pit))
		return view.Text(view.Lines(move, l.Outlook(advice.Score.Seeds, advice.Score.Exact))), nil
	})
}
