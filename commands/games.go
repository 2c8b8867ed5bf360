package commands

import (
	"context"

	"mancalabot/commands/internal/button"
	"mancalabot/commands/internal/view"
)

var gamesCommand = subcommand{
	name: "games", description: "List your games in this server: those awaiting you, then your results",
	kind: Private, handle: (*Handlers).games,
}

func (h *Handlers) games(ctx context.Context, req request) (Reply, error) {
	page := req.button.Page
	matches, err := h.referee.Games.ListGames(ctx, req.Act, page*view.GamesPage, view.GamesPage+1)
	for i, m := range matches {
		matches[i] = h.referee.Players.WithNames(ctx, m)
	}
	reply := Reply{Kind: Private, Message: view.Games(req.User, page, matches)}
	if req.button.Verb == button.Games {
		reply.Kind = Update
	}
	return reply, err
}

// replay shows one move of a finished game: in a new private message, or in place when stepping.
func (h *Handlers) replay(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Finished(ctx, req.Act, req.button.Match)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	reader, err := h.referee.Players.Profile(ctx, req.User)
	reply := Reply{Kind: Private, Message: view.Replay(h.referee.Players.WithNames(ctx, m), req.button.Ply, reader, h.emoji)}
	if req.button.Verb == button.Step {
		reply.Kind = Update
	}
	return reply, err
}
