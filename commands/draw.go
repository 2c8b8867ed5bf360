package commands

import "context"

func (h *Handlers) offerDraw(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.OfferDraw(ctx, req.Act, req.button.Match)
	return h.show(ctx, Update, req, m, err)
}

func (h *Handlers) agreeDraw(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.AgreeDraw(ctx, req.Act, req.button.Match)
	return h.show(ctx, Update, req, m, err)
}
