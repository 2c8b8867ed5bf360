package commands

import (
	"context"
	"errors"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

const needsServerText = "Leaderboards, tournaments and moderation need a server that has added me. " +
	"Here you can play unrated games with `/mancala challenge`, and compare results with `/mancala stats`."

// afterCatchUp wraps a command about the user's game. If a turn or the end of that game could not be
// shown when it came, the command shows it and does no more, so that nobody acts on a board that is behind.
func afterCatchUp(handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		if !req.Place.Away() {
			return handle(h, ctx, req)
		}
		m, err := h.referee.Games.Latest(ctx, req.Act)
		if err != nil && !errors.Is(err, match.ErrNoGame) {
			return Reply{}, err
		}
		if !m.Display.Missed || !m.Over() && !m.Display.Unseen {
			return handle(h, ctx, req)
		}
		reply, err := h.board(ctx, req)
		if reply.Match != nil && !m.Over() {
			reply.Aside = new(view.Text("The game had moved on, and I couldn't show it until now. Look at the board and choose again."))
		}
		return reply, err
	}
}

// privateCopy shows a game between people where Discord would hide a new board from the opponent.
// It has no buttons, and the board that both can see stays the game's own.
func (h *Handlers) privateCopy(m match.Match) Reply {
	return Reply{Kind: Private, Message: view.Painted(view.Look{Plain: m.Plain(), Own: h.emoji}, func(l view.Look) Message {
		return view.Text(view.Lines(view.Board(m, l, ""), "-# This server shows my replies only to you. Use the buttons on "+view.Link("the shared board", m)+"."))
	})}
}
