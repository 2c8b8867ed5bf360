package commands

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
	buttons: []button{reviewButton{}, retryButton{}, retryAtButton{}, retrySowButton{}, retrySolutionButton{}, retryLineButton{}},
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
	m, err := h.referee.Games.Finished(ctx, req.Act, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	if m.Ply() == 0 {
		return Reply{}, errNothingToReview
	}
	l := h.shared(ctx, req, m.Language)
	return h.patiently(ctx, Public, l, func(ctx context.Context, patient bool) (Message, error) {
		report, err := h.referee.Computer.Review(ctx, req.User, m.Game.Game, patient)
		if err != nil {
			return Message{}, err
		}
		return reviewMessage(l, h.referee.Players.WithNames(ctx, m), report)
	})
}

// reviewMessage shows how a game went: a graph of the advantage, the players' accuracy and the moves that decided it.
func reviewMessage(l view.Look, m match.Match, report engine.Report) (Message, error) {
	picture, err := graph.Advantage(report)
	if err != nil {
		return Message{}, fmt.Errorf("draw the graph: %w", err)
	}
	e := view.Embed("🔎 "+view.Dotted(l.Text("review.title"), l.Title(m.Position().Rules()), l.Size(m.Game.Start())), l.Verdict(m))
	view.AddField(e, l.Text("review.accuracy"), accuracy(l, m, report, mancala.A), accuracy(l, m, report, mancala.B))

	heading, lines := words.Key("review.decided"), []string{l.Text("review.no_mistakes")}
	if slices.ContainsFunc(report.Moves, func(v engine.Verdict) bool { return !v.Exact || v.Loss > 0 }) {
		lines[0] = l.Text("review.none_found")
	}
	for i, ply := range report.Decisive {
		line, proved := mistake(l, m, report, ply)
		lines = append(lines[:i], "**"+graph.Mark(i)+"** "+line)
		if !proved {
			heading = "review.probably_decided"
		}
	}
	view.AddField(e, l.Text(heading), lines...)

	e.Footer = &discordgo.MessageEmbedFooter{Text: words.Sentences(l.Text("review.graph"), exactness(l, report), l.Text("review.perfect"))}
	e.Image = &discordgo.MessageEmbedImage{URL: "attachment://review.png"}
	replay := replayAtButton{Match: m.ID}
	if len(report.Decisive) > 0 {
		replay.Ply = report.Decisive[0] + 1
	}
	msg := view.Embedded(e, row(grey(l.Text("button.replay"), replay), grey(l.Text("button.retry"), retryButton{m.ID, mistakesOf(report)})))
	msg.Files = []view.File{{Name: "review.png", Data: picture, Description: l.Text("review.picture")}}
	return msg, nil
}

// accuracy gives a player's accuracy, or says that they never had a choice of moves.
func accuracy(l view.Look, m match.Match, report engine.Report, side mancala.Side) string {
	figure := l.Text("review.no_choice")
	for ply := range m.Ply() {
		if p := m.Game.At(ply); p.Turn() == side && len(p.Legal()) > 1 {
			figure = fmt.Sprintf("**%.0f%%**", math.Floor(report.Accuracy[side]))
			break
		}
	}
	return view.Dotted(view.SideMarks[side]+" "+figure, l.Name(m, m.User(side)))
}

// mistake tells what a decisive move cost, and whether it is proved to have been a mistake.
func mistake(l view.Look, m match.Match, report engine.Report, ply int) (text string, proved bool) {
	move, v := m.Game.History()[ply], report.Moves[ply]
	before, after := cmp.Compare(report.Scores[ply].Seeds, 0), cmp.Compare(report.Scores[ply+1].Seeds, 0)
	if move.Side == mancala.B {
		before, after = -before, -after
	}
	var change string
	if after < before && report.Proved[ply] && report.Proved[ply+1] {
		change = l.Text(map[int]words.Key{1: "review.win_to_draw", 0: "review.win_to_loss", -1: "review.draw_to_loss"}[before+after])
	}
	better := words.Key("review.probably_better")
	if v.Exact {
		better = "review.better"
	} else if change != "" {
		better = "review.better_by_about"
	}
	return words.Sentences(l.Say("review.mistake", words.Args{Number: ply + 1, Name: l.Name(m, m.User(move.Side)), Pit: move.Pit}),
		change, l.Say(better, words.Args{Pit: v.Best, Count: v.Loss})), v.Exact || change != ""
}

// exactness says which of the graph's values are exact.
func exactness(l view.Look, report engine.Report) string {
	scores := report.Scores
	from := len(scores)
	for from > 0 && scores[from-1].Exact {
		from--
	}
	switch {
	case from == 0 && slices.ContainsFunc(report.Decisive, func(ply int) bool { return !report.Moves[ply].Exact }):
		return "" // a better pit is still a guess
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
