package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
)

// practiceRow offers other puzzles. They are those of past days, so they do nothing to a streak.
func practiceRow(l view.Look, s puzzle.Sitting, daily puzzle.Puzzle) buttonRow {
	_, easier := daily.Easier()
	return row(enabledIf(easier, grey(l.Text("button.easier"), easierButton{s.Rules, s.Date})), grey(l.Text("button.another"), anotherButton{s.Rules, s.Date}))
}

type easierButton puzzleButton

func (easierButton) action() action { return action{name: "puzzle-easier", kind: Update} }

func (b easierButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.practise(ctx, req, puzzleButton(b), puzzle.Puzzle.Easier)
}

type anotherButton puzzleButton

func (anotherButton) action() action { return action{name: "puzzle-another", kind: Update} }

func (b anotherButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.practise(ctx, req, puzzleButton(b), func(p puzzle.Puzzle) (puzzle.Date, bool) { return p.Another(h.referee.Puzzles.Today()) })
}

// practise turns a puzzle's message to the day that choose picks.
func (h *Handlers) practise(ctx context.Context, req request, from puzzleButton, choose func(puzzle.Puzzle) (puzzle.Date, bool)) (Reply, error) {
	_, daily, err := h.referee.Puzzles.Open(ctx, req.User, from.Rules, from.Date)
	if err != nil {
		return Reply{}, err
	}
	date, ok := choose(daily)
	if !ok {
		return Reply{}, match.ErrNoPuzzle
	}
	return puzzleStepButton{from.Rules, date, 0}.press(ctx, h, req)
}
