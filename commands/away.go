package commands

import (
	"context"
	"errors"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// afterCatchUp wraps a command about the user's game. If a turn or the end of that game could not be
// shown when it came, the command shows it and does no more, so that nobody acts on a board that is behind.
func afterCatchUp(handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		m, err := h.referee.Games.Latest(ctx, req.Act)
		if err != nil && !errors.Is(err, match.ErrNoGame) {
			return Reply{}, err
		}
		if !m.Display.Missed || !m.Over() && !m.Display.Unseen {
			return handle(h, ctx, req)
		}
		reply, err := h.board(ctx, req)
		if reply.Match != nil && !m.Over() {
			reply.Aside = new(view.Text(req.reader.Text("board.caught_up")))
		}
		return reply, err
	}
}

// privateCopy shows a game between people where Discord would hide a new board from the opponent.
// It has no buttons, and the board that both can see stays the game's own.
func privateCopy(l view.Look, m match.Match) Reply {
	return Reply{Kind: Private, Message: view.Painted(l.InWords(m.Plain()), func(l view.Look) Message {
		return view.Text(view.Lines(l.Board(m, ""), view.Small(l.Say("board.private_copy", words.Args{Link: view.Link(m.Link())}))))
	})}
}
