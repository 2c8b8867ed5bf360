package commands

import (
	"context"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// inOneGame wraps a command about the user's game in the channel. If they have several, it changes nothing and asks
// which. choice returns the button that carries the command out in one of them.
func inOneGame(choice func(request, match.Match) button, handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		games, unclear, err := h.referee.Games.Meant(ctx, req.Act)
		switch {
		case err != nil:
			return Reply{}, err
		case unclear:
			return h.askWhich(ctx, req, req.User, games, choice), nil
		}
		return handle(h, ctx, req)
	}
}

// askWhich offers a button for each of a player's games, which names their opponent.
func (h *Handlers) askWhich(ctx context.Context, req request, player match.UserID, games []match.Match, choice func(request, match.Match) button) Reply {
	const maxRows, maxButtons = 5, 25
	games = h.withNames(ctx, games[:min(len(games), maxButtons)])
	l := h.withProfile(ctx, req).reader.InMatches(games)
	var buttons buttonRow
	for _, m := range games {
		label := words.Key("button.against")
		if m.Tournament != 0 {
			label = "button.against_in_tournament"
		}
		buttons = append(buttons, grey(l.Say(label, words.Args{Name: l.Label(m, m.Opponent(player))}), choice(req, m)))
	}
	question := l.Text("games.which")
	if sow, ok := choice(req, games[0]).(sowInButton); ok {
		question = l.Say("games.which_sow", words.Args{Pit: sow.Pit})
	}
	perRow := (len(buttons) + maxRows - 1) / maxRows
	return Reply{Kind: Private, Message: Message{Content: question, Rows: slices.Collect(slices.Chunk(buttons, perRow))}}
}

// withNames fills in the players' names in each of some matches.
func (h *Handlers) withNames(ctx context.Context, matches []match.Match) []match.Match {
	for i, m := range matches {
		matches[i] = h.referee.Players.WithNames(ctx, m)
	}
	return matches
}
