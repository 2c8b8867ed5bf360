package commands

import (
	"context"
	"errors"
	"time"

	"mancalabot/commands/internal/button"
	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var resignCommand = subcommand{
	name: "resign", description: "Give up your game here, at once",
	kind: Public, handle: (*Handlers).resign,
}

func (h *Handlers) resign(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.ActSeated(ctx, req.Act, match.By(req.User, match.Match.Resign))
	return h.show(ctx, Public, req, m, err)
}

// askResign redraws the board as it asks. That leaves a fresh token with which the final board can be
// shown, even where the bot has no permissions.
func (h *Handlers) askResign(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Get(ctx, req.button.Match)
	if err == nil {
		_, err = m.Player(req.User)
	}
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return h.aside(req, h.referee.Players.Introduce(ctx, m, req.names), view.ConfirmResign(m)), nil
}

func (h *Handlers) confirmResign(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, func(m match.Match, now time.Time) (match.Match, error) {
		resigned, err := m.Resign(req.User, now)
		if err == nil && resigned.Result != match.NoResult && req.button.Verb != button.Concede { // the prompt promised no result
			return m, match.ErrUnderway
		}
		return resigned.Stale(), err
	})
	if errors.Is(err, match.ErrUnderway) {
		return Reply{Kind: Update, Message: view.ConfirmResignAgain(m)}, nil
	}
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Update, Message: view.Resigned(h.referee.Players.WithNames(ctx, m))}, nil
}

// cancel claims no more, as an earlier press of the other button may have been saved unconfirmed.
func (h *Handlers) cancel(context.Context, request) (Reply, error) {
	return updated("Cancelled."), nil
}
