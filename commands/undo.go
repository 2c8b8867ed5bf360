package commands

import (
	"context"

	"mancalabot/internal/match"
)

// undoButton is on a board against the computer.
type undoButton struct {
	Match match.ID
	Stamp int
}

func (undoButton) action() action { return action{name: "undo", kind: Update, onBoard: true} }

func (b undoButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.At(b.Stamp, match.By(req.User, match.Match.TakeBack)))
	return h.show(ctx, Update, req, m, err)
}

// takeBackButton is the same step from the menu, where a person as the opponent must first agree.
type takeBackButton undoButton

func (takeBackButton) action() action { return action{name: "take-back", kind: Update} }

func (b takeBackButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if m, err := h.fromAfar(ctx, req, b.Match, match.At(b.Stamp, match.By(req.User, match.Match.TakeBack))); err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return updated(req.reader.Text("more.take_back_asked")), nil
}

type allowButton undoButton

func (allowButton) action() action { return action{name: "take-back!", kind: Update} }

func (b allowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	step := match.At(b.Stamp, match.By(req.User, match.Match.AllowTakeBack))
	if req.Message == 0 { // pressed in the private menu
		m, err := h.fromAfar(ctx, req, b.Match, step)
		if err != nil {
			return h.refuse(ctx, req, m, err)
		}
		return updated(req.reader.Text("board.taken_back")), nil
	}
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, step)
	return h.show(ctx, Update, req, m, err)
}
