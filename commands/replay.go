package commands

import (
	"context"
	"slices"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

type replayButton struct{ Match match.ID }

func (replayButton) action() action { return action{name: "replay", kind: Private} }

func (b replayButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Private, req, b.Match, 0)
}

// replayAtButton opens a replay after that many moves.
type replayAtButton struct {
	Match match.ID
	Ply   int
}

func (replayAtButton) action() action { return action{name: "replay-at", kind: Private} }

func (b replayAtButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Private, req, b.Match, b.Ply)
}

type stepButton struct {
	Match     match.ID
	Ply, Slot int
}

func (stepButton) action() action { return action{name: "step", kind: Update} }

func (b stepButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Update, req, b.Match, b.Ply)
}

func (h *Handlers) replay(ctx context.Context, kind Kind, req request, id match.ID, ply int) (Reply, error) {
	m, err := h.referee.Games.Finished(ctx, req.Act, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: kind, Message: replayMessage(req.ownStyle(), h.referee.Players.WithNames(ctx, m), ply)}, nil
}

// replayMessage shows a finished game after some of its moves, with buttons to step through it.
func replayMessage(l view.Look, m match.Match, ply int) Message {
	ply = min(ply, m.Ply())
	p, news := m.Game.At(ply), l.Text("replay.start")
	var last *mancala.Move
	if ply > 0 {
		last = &m.Game.History()[ply-1]
		news = view.Lines(l.Move(l.Name(m, m.User(last.Side)), *last), l.Sequel(l.Names(m), p, *last))
	}
	steps := stepRows(l, ply, m.Ply(), func(to, slot int) button { return stepButton{m.ID, to, slot} })
	return view.Painted(l, func(l view.Look) Message {
		told, progress := news, l.Say("replay.move", words.Args{Number: ply, Total: m.Ply()})
		if ply == m.Ply() {
			told = view.Lines(news, l.Verdict(m))
		}
		return Message{
			Content: view.Lines(l.Scene(m, p, last, told), view.Small(view.Dotted(progress, l.StartLabel(m.Game.Start())))),
			Rows:    append(slices.Clip(steps), row(enabledIf(m.Ply() > 0, grey(l.Text("button.post_review"), reviewButton{m.ID})))),
		}
	})
}

// stepRows returns the buttons that step through a line of moves. Two of them can lead to the same move, so id is also
// given a slot, to keep them apart.
func stepRows(l view.Look, at, moves int, id func(to, slot int) button) []buttonRow {
	var steps buttonRow
	labels := []words.Key{"button.first_move", "button.back", "button.next", "button.last_move"}
	for slot, to := range []int{0, max(at-1, 0), min(at+1, moves), moves} {
		steps = append(steps, enabledIf(to != at, grey(l.Text(labels[slot]), id(to, slot))))
	}
	return crowded(l, steps)
}
