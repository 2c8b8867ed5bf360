package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/graph"
	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var gameOption = &option{
	Type: discordgo.ApplicationCommandOptionString, Name: "game", Autocomplete: true,
	Description: "One of the player's finished games (default: the last one in this channel)",
}

var reviewedOption = userOption("player", "Whose game to review (default: yours)")

var reviewCommand = subcommand{
	action:      action{name: "review", kind: Public, slow: true},
	description: "See where a finished game was won and lost",
	options:     []*option{reviewedOption, gameOption}, handle: (*Handlers).review, suggest: (*Handlers).suggestGames,
	buttons: []button{reviewButton{}, retryButton{}, retryAtButton{}, retrySowButton{}, retrySolutionButton{}},
}

func (h *Handlers) review(ctx context.Context, req request) (Reply, error) {
	var id match.ID
	if picked := value(req, gameOption, ""); picked != "" && id.Set(picked) != nil {
		return private("Pick `game` from the list that appears as you type, or leave it out."), nil //nolint:nilerr // a refusal
	}
	if user, isBot := req.user(reviewedOption, 0); id == 0 && user != 0 {
		if isBot {
			return Reply{}, errBotsGames
		}
		m, err := h.referee.Games.LastResult(ctx, req.as(user))
		if err != nil {
			return Reply{}, err
		}
		id = m.ID
	}
	return h.reviewOf(ctx, req, id)
}

// suggestGames offers the latest results of the player named, or else the user's, that hold what has been typed.
func (h *Handlers) suggestGames(ctx context.Context, req request) (Reply, error) {
	const searched, maxChoices = 100, 25
	user, _ := req.user(reviewedOption, req.User)
	results, err := h.referee.Games.Results(ctx, req.as(user), 0, searched)
	reply, typed := Reply{Kind: Suggestions}, strings.ToLower(value(req, gameOption, ""))
	for _, m := range results {
		if label := gameChoice(m, user); m.Ply() > 0 && len(reply.Choices) < maxChoices && strings.Contains(strings.ToLower(label), typed) {
			reply.Choices = append(reply.Choices, &choice{Name: label, Value: m.ID.String()})
		}
	}
	return reply, err
}

type reviewButton struct{ Match match.ID }

func (reviewButton) action() action { return action{name: "review", kind: Public, slow: true} }

func (b reviewButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.reviewOf(ctx, req, b.Match)
}

func (h *Handlers) reviewOf(ctx context.Context, req request, id match.ID) (Reply, error) {
	m, report, err := h.referee.Computer.Review(ctx, req.Act, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	if m.Ply() == 0 {
		return private("That game ended before its first move, so there is nothing to review."), nil
	}
	msg, err := reviewMessage(h.referee.Players.WithNames(ctx, m), report)
	return Reply{Kind: Public, Message: msg}, err
}

// reviewMessage shows how a game went: a graph of the advantage, the players' accuracy and the moves that decided it.
func reviewMessage(m match.Match, report engine.Report) (Message, error) {
	picture, err := graph.Advantage(report)
	if err != nil {
		return Message{}, fmt.Errorf("draw the graph: %w", err)
	}
	e := view.Embed("🔎 "+view.Dotted("Review", words.Title(m.Position().Rules()), view.Size(m.Game.Start())), view.Verdict(m, view.Look{}))

	var accuracy []string
	for _, side := range []mancala.Side{mancala.A, mancala.B} {
		accuracy = append(accuracy, fmt.Sprintf("%s **%.0f%%** · %s", view.SideMarks[side], report.Accuracy[side], view.Name(m, m.User(side))))
	}
	view.AddField(e, "Accuracy", accuracy...)

	decisive, history := []string{"No move gave anything away."}, m.Game.History()
	for i, ply := range report.Decisive {
		move, v := history[ply], report.Moves[ply]
		by := "an estimated " + words.Count(v.Loss, "seed")
		if v.Exact {
			by = "exactly " + words.Count(v.Loss, "seed")
		}
		decisive = append(decisive[:i], fmt.Sprintf("**%s** Move %d: %s sowed pit %d. Pit %d was better by %s.",
			graph.Mark(i), ply+1, view.Name(m, m.User(move.Side)), move.Pit, v.Best, by))
	}
	view.AddField(e, "What decided it", decisive...)

	e.Footer = &discordgo.MessageEmbedFooter{Text: "The graph shows the final margin with best play after each move. " + exactness(report.Scores)}
	e.Image = &discordgo.MessageEmbedImage{URL: "attachment://review.png"}
	replay := replayAtButton{Match: m.ID}
	if len(report.Decisive) > 0 {
		replay.Ply = report.Decisive[0] + 1
	}
	msg := view.Embedded(e, row(grey("Replay", replay), grey("Retry my mistakes", retryButton{m.ID, mistakesOf(report)})))
	msg.Files = []view.File{{Name: "review.png", Data: picture}}
	return msg, nil
}

func exactness(scores []engine.Score) string {
	from := len(scores)
	for from > 0 && scores[from-1].Exact {
		from--
	}
	switch {
	case from == 0:
		return "Every value is exact."
	case slices.ContainsFunc(scores[:from], func(s engine.Score) bool { return s.Exact }):
		return "Solid values are exact; striped ones are estimates."
	case from == len(scores):
		return "Striped values are estimates."
	default:
		return fmt.Sprintf("Values are exact from move %d on; striped ones are estimates.", from)
	}
}
