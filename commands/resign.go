package commands

import (
	"context"
	"errors"
	"time"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var resignCommand = subcommand{
	action:      action{name: "resign", kind: Public},
	description: "Give up your game here, at once",
	handle:      afterCatchUp((*Handlers).resign),
	buttons:     []button{resignButton{}, abandonButton{}, concedeButton{}},
}

func (h *Handlers) resign(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.ActSeated(ctx, req.Act, match.By(req.User, match.Match.Resign))
	return h.show(ctx, Public, req, m, err)
}

type resignButton struct{ Match match.ID }

func (resignButton) action() action { return action{name: "resign", kind: Update, onBoard: true} }

// press redraws the board as it asks. That leaves a fresh token with which the final board can be
// shown, even where the bot has no permissions.
func (b resignButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Get(ctx, b.Match)
	if err == nil {
		_, err = m.Player(req.User)
	}
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return h.aside(ctx, req, h.referee.Players.Introduce(ctx, m, req.names), confirmResign(m)), nil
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

const errUnderway match.Refusal = "You haven't resigned. Each side has had two turns, so resigning now costs the game."

func (h *Handlers) resignConfirmed(ctx context.Context, req request, id match.ID, mayLose bool) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, id, func(m match.Match, now time.Time) (match.Match, error) {
		resigned, err := m.Resign(req.User, now)
		if err == nil && resigned.Result != match.NoResult && !mayLose { // the prompt promised no result
			return m, errUnderway
		}
		return resigned.Stale(), err
	})
	if errors.Is(err, errUnderway) {
		again := confirmResign(m)
		again.Content = view.Lines(string(errUnderway), again.Content)
		return Reply{Kind: Update, Message: again}, nil
	}
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	m = h.referee.Players.WithNames(ctx, m)
	l := view.Look{Plain: m.Plain()} // the verdict is given here too, in case the board cannot be edited
	return updated(view.Lines("You resigned.", view.Verdict(m, l), view.RatingLines(m, l))), nil
}

// confirmResign asks a player whether they mean it. The button holds the bot to what is promised.
func confirmResign(m match.Match) Message {
	cost, yes := "It will count as a loss.", button(concedeButton{m.ID})
	if m.Tournament != 0 {
		cost = "It will count as a loss in the tournament."
	} else if !m.Underway() {
		cost, yes = "It has barely begun, so it will end with no result.", abandonButton{m.ID}
	}
	return confirm("Resign this game? "+cost, "Yes, resign", yes)
}
