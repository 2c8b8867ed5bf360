package commands

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

const (
	errNotYourGame match.Refusal = "refusal.not_your_game"
	errNoMistakes  match.Refusal = "refusal.no_mistakes"
)

// mistakes carries a review's decisive moves in a button, as "PLY.BEST,PLY.BEST", so that no press repeats the review.
type mistakes string

var mistakesPattern = regexp.MustCompile(`^(\d{1,6}\.\d(,\d{1,6}\.\d){0,2})?$`)

func (ms mistakes) Validate() error {
	if !mistakesPattern.MatchString(string(ms)) {
		return fmt.Errorf("%.30q is not a list of mistakes", string(ms))
	}
	return nil
}

func mistakesOf(report engine.Report) mistakes {
	var parts []string
	for _, ply := range report.Decisive {
		parts = append(parts, fmt.Sprintf("%d.%d", ply, report.Moves[ply].Best))
	}
	return mistakes(strings.Join(parts, ","))
}

// by returns the exercises that are one side's.
func (ms mistakes) by(side mancala.Side, g mancala.Game) (own []puzzle.Exercise) {
	for part := range strings.SplitSeq(string(ms), ",") {
		e := puzzle.Exercise{Game: g}
		if _, err := fmt.Sscanf(part, "%d.%d", &e.Ply, &e.Best); err == nil && e.Ply < g.Len() && e.Position().Turn() == side {
			own = append(own, e)
		}
	}
	return own
}

type retryButton struct {
	Match    match.ID
	Mistakes mistakes
}

func (retryButton) action() action { return action{name: "retry", kind: Private} }

func (b retryButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reply, err := retryAtButton{b.Match, b.Mistakes, 0}.press(ctx, h, req)
	reply.Kind = Private
	return reply, err
}

// retryAtButton counts the presser's own mistakes from 0.
type retryAtButton struct {
	Match    match.ID
	Mistakes mistakes
	Index    int
}

func (retryAtButton) action() action { return action{name: "retry-at", kind: Update} }

func (b retryAtButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	r, err := b.load(ctx, h, req)
	if err != nil {
		return Reply{}, err
	}
	p := r.Position()
	question := r.look.Say("retry.question", words.Args{Number: r.Ply + 1, Pit: r.Game.History()[r.Ply].Pit})
	return exercise(r.look, func(l view.Look) Message {
		rows := answerButtons(p, l, func(pit int) button { return retrySowButton{b.Match, b.Mistakes, b.Index, pit} })
		return Message{Content: r.frame.Ask("", mancala.NewGame(p), question, l), Rows: rows}
	}), nil
}

// retried is one mistake, ready to be shown to the player who made it.
type retried struct {
	puzzle.Exercise
	frame view.Exercise
	look  view.Look
	next  []buttonRow // to their next mistake, if any
}

func (b retryAtButton) load(ctx context.Context, h *Handlers, req request) (retried, error) {
	m, err := h.referee.Games.Finished(ctx, req.Act, b.Match)
	if err != nil {
		return retried{}, err
	}
	side, played := m.SideOf(req.User)
	if !played {
		return retried{}, errNotYourGame
	}
	own := b.Mistakes.by(side, m.Game.Game)
	if b.Index >= len(own) {
		return retried{}, errNoMistakes
	}
	reader, err := h.referee.Players.Profile(ctx, req.User)
	l := req.reader.InWords(reader.Plain)
	r := retried{Exercise: own[b.Index], look: l, frame: view.Exercise{
		Side: side, Title: view.Dotted(l.Say("retry.title", words.Args{Number: b.Index + 1, Total: len(own)}), l.Title(m.Position().Rules())),
	}}
	b.Index++
	if b.Index < len(own) {
		r.next = []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.next_mistake"), b))}
	}
	return r, err
}

type retrySowButton struct {
	Match      match.ID
	Mistakes   mistakes
	Index, Pit int
}

func (retrySowButton) action() action { return action{name: "retry-sow", kind: Update} }

func (b retrySowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	at := retryAtButton{b.Match, b.Mistakes, b.Index}
	r, err := at.load(ctx, h, req)
	if err != nil {
		return Reply{}, err
	}
	v, err := h.referee.Puzzles.Retry(ctx, req.User, r.Exercise, b.Pit)
	if err != nil {
		return Reply{}, err
	}
	headline, rows := r.look.Say("retry.right", words.Args{Pit: b.Pit}), r.next
	if !v.Right {
		headline = r.look.Say("retry.wrong", words.Args{Pit: b.Pit})
		if v.Score.Exact {
			headline = r.look.Say("retry.wrong_by", words.Args{Pit: b.Pit, Count: v.Loss})
		}
		rows = append([]buttonRow{afterMiss(r.look, at, retrySolutionButton(at))}, rows...)
	}
	return exercise(r.look, func(l view.Look) Message { return Message{Content: r.frame.Judged(headline, v, l), Rows: rows} }), nil
}

type retrySolutionButton retryAtButton

func (retrySolutionButton) action() action { return action{name: "retry-solution", kind: Update} }

func (b retrySolutionButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	r, err := retryAtButton(b).load(ctx, h, req)
	if err != nil {
		return Reply{}, err
	}
	v, err := h.referee.Puzzles.Solution(ctx, req.User, r.Exercise)
	if err != nil {
		return Reply{}, err
	}
	return exercise(r.look, func(l view.Look) Message { return Message{Content: r.frame.Solution(v, 1, l), Rows: r.next} }), nil
}
