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

// mistakes carries a review's decisive moves in a button, as "PLY.BEST,PLY.BEST", so that a retry opens at once.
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

// by returns the indexes of the moves that are one side's. Their best pits are not read, since the review decides those.
func (ms mistakes) by(side mancala.Side, g mancala.Game) (plies []int) {
	for part := range strings.SplitSeq(string(ms), ",") {
		var ply int
		if _, err := fmt.Sscanf(part, "%d.", &ply); err == nil && ply < g.Len() && g.At(ply).Turn() == side {
			plies = append(plies, ply)
		}
	}
	return plies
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
	p := r.game.At(r.ply)
	question := r.look.Say("retry.question", words.Args{Number: r.ply + 1, Pit: r.game.History()[r.ply].Pit})
	return exercise(r.look, func(l view.Look) Message {
		rows := answerButtons(p, l, func(pit int) button { return retrySowButton{b.Match, b.Mistakes, b.Index, pit} })
		return Message{Content: r.frame.Ask("", mancala.NewGame(p), question, l), Rows: rows}
	}), nil
}

// retried is one mistake, ready to be shown to the player who made it.
type retried struct {
	game  mancala.Game
	ply   int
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
	l := req.ownStyle()
	r := retried{game: m.Game.Game, ply: own[b.Index], look: l, frame: view.Exercise{
		Side: side, Title: view.Dotted(l.Say("retry.title", words.Args{Number: b.Index + 1, Total: len(own)}), l.Title(m.Position().Rules())),
	}}
	b.Index++
	if b.Index < len(own) {
		r.next = []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.next_mistake"), b))}
	}
	return r, nil
}

type retrySowButton struct {
	Match      match.ID
	Mistakes   mistakes
	Index, Pit int
}

func (retrySowButton) action() action { return action{name: "retry-sow", kind: Update} }

func (b retrySowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return retryLineButton{b.Match, b.Mistakes, b.Index, b.Pit, 1, 0}.press(ctx, h, req)
}

type retrySolutionButton retryAtButton

func (retrySolutionButton) action() action { return action{name: "retry-solution", kind: Update} }

func (b retrySolutionButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return retryLineButton{b.Match, b.Mistakes, b.Index, 0, 0, 0}.press(ctx, h, req)
}

// retryLineButton steps through what follows an answer, or with pit 0 through the solution.
type retryLineButton struct {
	Match                match.ID
	Mistakes             mistakes
	Index, Pit, At, Slot int
}

func (retryLineButton) action() action { return action{name: "retry-line", kind: Update} }

func (b retryLineButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	asked := retryAtButton{b.Match, b.Mistakes, b.Index}
	r, err := asked.load(ctx, h, req)
	if err != nil {
		return Reply{}, err
	}
	return h.patiently(ctx, Update, r.look, func(ctx context.Context, patient bool) (Message, error) {
		found, err := h.referee.Computer.Retry(ctx, req.User, r.game, r.ply, b.Pit, patient)
		if err != nil {
			return Message{}, err
		}
		at := min(b.At, found.Line.Len())
		rows := stepRows(r.look, at, found.Line.Len(), func(to, slot int) button {
			return retryLineButton{b.Match, b.Mistakes, b.Index, b.Pit, to, slot}
		})
		if !found.Good {
			rows = append(rows, afterMiss(r.look, asked, retrySolutionButton(asked)))
		}
		v := puzzle.Verdict{Right: found.Good, Line: found.Line, Score: found.Score}
		return judged(r.look, r.frame, retryHeadline(r.look, found, b.Pit == 0), v, at, append(rows, r.next...)), nil
	})
}

// retryHeadline gives the verdict on an answer, or names the solution. What is not proved is said as a guess.
func retryHeadline(l view.Look, found engine.Retry, solution bool) string {
	key := words.Key("retry.probably_wrong")
	switch {
	case solution && found.Proved:
		key = "exercise.solution"
	case solution:
		key = "retry.probable_solution"
	case found.Good && found.Proved:
		key = "retry.right"
	case found.Good:
		key = "retry.probably_right"
	case found.Proved && found.Score.Exact:
		key = "retry.wrong_by"
	case found.Proved:
		key = "retry.wrong"
	}
	return l.Say(key, words.Args{Pit: found.Line.History()[0].Pit, Count: found.Loss})
}
