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

var (
	gameOption     = &option{kind: discordgo.ApplicationCommandOptionString, name: "game", description: "option.review_game", autocomplete: true}
	reviewedOption = userOption("player", "option.review_player")
)

const (
	errPickGame        match.Refusal = "refusal.pick_game"
	errNothingToReview match.Refusal = "refusal.nothing_to_review"
)

var reviewCommand = subcommand{
	action:      action{name: "review", kind: Public, slow: true},
	description: "command.review",
	options:     []*option{reviewedOption, gameOption}, handle: (*Handlers).review, suggest: (*Handlers).suggestGames,
	buttons: []button{reviewButton{}, retryButton{}, retryAtButton{}, retrySowButton{}, retrySolutionButton{}},
}

func (h *Handlers) review(ctx context.Context, req request) (Reply, error) {
	var id match.ID
	if picked := value(req, gameOption, ""); picked != "" && id.Set(picked) != nil {
		return Reply{}, errPickGame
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
	l := req.reader.InMatches(h.withNames(ctx, results))
	for _, m := range results {
		if label := gameChoice(l, m, user); m.Ply() > 0 && len(reply.Choices) < maxChoices && strings.Contains(strings.ToLower(label), typed) {
			reply.Choices = append(reply.Choices, &discordgo.ApplicationCommandOptionChoice{Name: label, Value: m.ID.String()})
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
		return Reply{}, errNothingToReview
	}
	msg, err := reviewMessage(req.shared, h.referee.Players.WithNames(ctx, m), report)
	return Reply{Kind: Public, Message: msg}, err
}

// reviewMessage shows how a game went: a graph of the advantage, the players' accuracy and the moves that decided it.
func reviewMessage(l view.Look, m match.Match, report engine.Report) (Message, error) {
	picture, err := graph.Advantage(report)
	if err != nil {
		return Message{}, fmt.Errorf("draw the graph: %w", err)
	}
	e := view.Embed("🔎 "+view.Dotted(l.Text("review.title"), l.Title(m.Position().Rules()), l.Size(m.Game.Start())), l.Verdict(m))

	var accuracy []string
	for _, side := range []mancala.Side{mancala.A, mancala.B} {
		accuracy = append(accuracy, fmt.Sprintf("%s **%.0f%%** · %s", view.SideMarks[side], report.Accuracy[side], l.Name(m, m.User(side))))
	}
	view.AddField(e, l.Text("review.accuracy"), accuracy...)

	decisive, history := []string{l.Text("review.no_mistakes")}, m.Game.History()
	for i, ply := range report.Decisive {
		move, v := history[ply], report.Moves[ply]
		better := words.Key("review.probably_better")
		if v.Exact {
			better = "review.better"
		}
		decisive = append(decisive[:i], view.Sentences("**"+graph.Mark(i)+"**",
			l.Say("review.mistake", words.Args{Number: ply + 1, Name: l.Name(m, m.User(move.Side)), Pit: move.Pit}),
			l.Say(better, words.Args{Pit: v.Best, Count: v.Loss})))
	}
	view.AddField(e, l.Text("review.decided"), decisive...)

	e.Footer = &discordgo.MessageEmbedFooter{Text: view.Sentences(l.Text("review.graph"), exactness(l, report.Scores))}
	e.Image = &discordgo.MessageEmbedImage{URL: "attachment://review.png"}
	replay := replayAtButton{Match: m.ID}
	if len(report.Decisive) > 0 {
		replay.Ply = report.Decisive[0] + 1
	}
	msg := view.Embedded(e, row(grey(l.Text("button.replay"), replay), grey(l.Text("button.retry"), retryButton{m.ID, mistakesOf(report)})))
	msg.Files = []view.File{{Name: "review.png", Data: picture}}
	return msg, nil
}

func exactness(l view.Look, scores []engine.Score) string {
	from := len(scores)
	for from > 0 && scores[from-1].Exact {
		from--
	}
	switch {
	case from == 0:
		return l.Text("review.all_exact")
	case slices.ContainsFunc(scores[:from], func(s engine.Score) bool { return s.Exact }):
		return l.Text("review.some_exact")
	case from == len(scores):
		return l.Text("review.none_exact")
	default:
		return l.Say("review.exact_from", words.Args{Number: from})
	}
}
