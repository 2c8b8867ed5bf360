package commands

import (
	"context"
	"errors"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

// afterCatchUp wraps a command about the user's game. If a turn or the end of that game could not be
// shown when it came, the command shows it and does no more, so that nobody acts on a board that is behind.
func afterCatchUp(handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		m, err := h.referee.Games.Latest(ctx, req.Act)
		switch {
		case err != nil && !errors.Is(err, match.ErrNoGame):
			return Reply{}, err
		case behind(m):
			return h.catchUp(ctx, req, m)
		}
		return handle(h, ctx, req)
	}
}

// behind reports whether a match's board lacks its present turn, or its end.
func behind(m match.Match) bool { return m.Display.Missed && (m.Over() || m.Display.Unseen) }

// catchUp posts a board that is behind again, and tells the user to look at it.
func (h *Handlers) catchUp(ctx context.Context, req request, m match.Match) (Reply, error) {
	reply, err := h.show(ctx, Public, req, h.referee.Games.Showing(ctx, req.Act, m), nil)
	if reply.Match != nil && !m.Over() {
		reply.Aside = new(view.Text(h.withProfile(ctx, req).reader.Text("board.caught_up")))
	}
	return reply, err
}
