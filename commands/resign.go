package commands

import (
	"context"
	"errors"
	"time"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

var resignCommand = subcommand{
	action:      action{name: "resign", kind: Public},
	description: "command.resign",
	handle:      inOneGame(func(_ request, m match.Match) button { return resignInButton{m.ID} }, afterCatchUp((*Handlers).resign)),
	buttons:     []button{resignButton{}, resignInButton{}, abandonButton{}, concedeButton{}},
}

const errJustBegun match.Refusal = "refusal.just_begun"

func (h *Handlers) resign(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.ActSeated(ctx, req.Act, func(m match.Match, now time.Time) (match.Match, error) {
		if m.JustArranged(req.User, now) {
			return m, errJustBegun
		}
		return m.Resign(req.User, now)
	})
	if errors.Is(err, errJustBegun) {
		ask := confirmResign(req.reader, m)
		ask.Content = view.Lines(req.reader.Refusal(err, h.referee.Players.WithNames(ctx, m)).Content, ask.Content)
		return Reply{Kind: Private, Message: ask}, nil
	}
	return h.show(ctx, Public, req, m, err)
}

type resignButton struct{ Match match.ID }

func (resignButton) action() action { return action{name: "resign", kind: Update, onBoard: true} }

func (b resignButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.besideBoard(ctx, req, b.Match, func(m match.Match) Message { return confirmResign(req.reader, m) })
}

// resignInButton is Resign on a private message, which it turns into the question.
type resignInButton struct{ Match match.ID }

func (resignInButton) action() action { return action{name: "resign-in", kind: Update} }

func (b resignInButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.beingPlayed(ctx, req, b.Match)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	m = h.referee.Players.WithNames(ctx, m)
	ask := confirmResign(req.reader, m)
	ask.Content = view.Lines(gameHeading(req.reader, m, req.User), ask.Content)
	return Reply{Kind: Update, Message: ask}, nil
}

// abandonButton resigns only while that gives no result.
type abandonButton struct{ Match match.ID }

func (abandonButton) action() action { return action{name: "resign!", kind: Update} }

func (b abandonButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.resignConfirmed(ctx, req, b.Match, false)
}

type concedeButton struct{ Match match.ID }

func (concedeButton) action() action { return action{name: "concede!", kind: Update} }

func (b concedeButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.resignConfirmed(ctx, req, b.Match, true)
}

const errUnderway match.Refusal = "refusal.underway"

func (h *Handlers) resignConfirmed(ctx context.Context, req request, id match.ID, mayLose bool) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, id, func(m match.Match, now time.Time) (match.Match, error) {
		resigned, err := m.Resign(req.User, now)
		if err == nil && resigned.Result != match.NoResult && !mayLose { // the prompt promised no result
			return m, errUnderway
		}
		return resigned.Stale(), err
	})
	if errors.Is(err, errUnderway) {
		again := confirmResign(req.reader, m)
		again.Content = view.Lines(req.reader.Text(words.Key(errUnderway)), again.Content)
		return Reply{Kind: Update, Message: again}, nil
	}
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	m = h.referee.Players.WithNames(ctx, m)
	l := req.reader.InWords(m.Plain()) // the verdict is given here too, in case the board cannot be edited
	return updated(view.Lines(l.Text("resign.done"), l.Verdict(m), l.RatingLines(m))), nil
}

// confirmResign asks a player whether they mean it. Where it promises no result, its button resigns only while that is true.
func confirmResign(l view.Look, m match.Match) Message {
	question, yes := words.Key("resign.ask"), button(concedeButton{m.ID})
	if m.Tournament != 0 {
		question = "resign.ask_tournament"
	} else if !m.Underway() {
		question, yes = "resign.ask_early", abandonButton{m.ID}
	}
	return confirm(l, l.Text(question), "button.yes_resign", yes)
}
