package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var reviewCommand = subcommand{
	name: "review", description: "See where a finished game was won and lost",
	kind: Public, handle: (*Handlers).review,
}

func (h *Handlers) review(ctx context.Context, req request) (Reply, error) {
	return h.reviewOf(ctx, req, 0)
}

func (h *Handlers) reviewPressed(ctx context.Context, req request) (Reply, error) {
	return h.reviewOf(ctx, req, req.button.Match)
}

func (h *Handlers) reviewOf(ctx context.Context, req request, id match.ID) (Reply, error) {
	m, report, err := h.referee.Review(ctx, req.Act, id)
	if err != nil {
		return h.refuse(req, m, err)
	}
	if m.Ply() == 0 {
		return private("That game ended before its first move, so there is nothing to review."), nil
	}
	msg, err := view.Review(m, report)
	return Reply{Kind: Public, Message: msg}, err
}
