package commands

import (
	"context"

	"mancalabot/internal/match"
)

func (h *Handlers) offerDraw(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, match.By(req.User, match.Match.OfferDraw))
	return h.show(ctx, Update, req, m, err)
}

func (h *Handlers) agreeDraw(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, match.By(req.User, match.Match.AgreeDraw))
	return h.show(ctx, Update, req, m, err)
}
