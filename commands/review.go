package commands

import (
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var gameOption = &option{
	Type: discordgo.ApplicationCommandOptionString, Name: "game", Autocomplete: true,
	Description: "One of your finished games (default: your last one in this channel)",
}

var reviewCommand = subcommand{
	name: "review", description: "See where a finished game was won and lost",
	options: []*option{gameOption},
	kind:    Public, slow: true, handle: (*Handlers).review, suggest: (*Handlers).suggestGames,
}

func (h *Handlers) review(ctx context.Context, req request) (Reply, error) {
	var id match.ID
	if picked := value(req, gameOption, ""); picked != "" && id.Set(picked) != nil {
		return private("Pick `game` from the list that appears as you type, or leave it out."), nil //nolint:nilerr // a refusal
	}
	return h.reviewOf(ctx, req, id)
}

// suggestGames offers the user's latest results that hold what they have typed.
func (h *Handlers) suggestGames(ctx context.Context, req request) (Reply, error) {
	const searched, maxChoices = 100, 25
	results, err := h.referee.Games.Results(ctx, req.Act, 0, searched)
	reply, typed := Reply{Kind: Suggestions}, strings.ToLower(value(req, gameOption, ""))
	for _, m := range results {
		if label := view.GameChoice(m, req.User); m.Ply() > 0 && len(reply.Choices) < maxChoices && strings.Contains(strings.ToLower(label), typed) {
			reply.Choices = append(reply.Choices, &choice{Name: label, Value: m.ID.String()})
		}
	}
	return reply, err
}

func (h *Handlers) reviewPressed(ctx context.Context, req request) (Reply, error) {
	return h.reviewOf(ctx, req, req.button.Match)
}

func (h *Handlers) reviewOf(ctx context.Context, req request, id match.ID) (Reply, error) {
	m, report, err := h.referee.Computer.Review(ctx, req.Act, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	if m.Ply() == 0 {
		return private("That game ended before its first move, so there is nothing to review."), nil
	}
	msg, err := view.Review(h.referee.Players.WithNames(ctx, m), report)
	return Reply{Kind: Public, Message: msg}, err
}
