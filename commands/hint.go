package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala/engine"
)

var hintCommand = subcommand{
	action:      action{name: "hint", kind: Private, slow: true},
	description: "command.hint",
	handle:      inOneGame(func(_ request, m match.Match) button { return hintButton{m.ID} }, afterCatchUp((*Handlers).hint)),
	buttons:     []button{hintButton{}, outlookButton{}},
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	return hintButton{}.press(ctx, h, req)
}

type hintButton struct{ Match match.ID }

func (hintButton) action() action { return action{name: "hint", kind: Private, slow: true} }

func (b hintButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	req.Message = 0 // a refusal must not redraw a board into the reply, which is private
	m, err := h.referee.Computer.Hintable(ctx, req.Act, b.Match)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return h.withAdvice(ctx, Private, req, m, func(l view.Look, advice engine.Advice) Message {
		return Message{Content: hintText(l, m, advice), Rows: []buttonRow{row(grey(l.Text("button.outlook"), outlookButton{m.ID, m.Stamp()}))}}
	})
}

// outlookButton adds to a hint who is winning, which a beginner may rather not know.
type outlookButton struct {
	Match match.ID
	Stamp int
}

func (outlookButton) action() action { return action{name: "outlook", kind: Update} }

func (b outlookButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Computer.Hintable(ctx, req.Act, b.Match)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	if m.Stamp() != b.Stamp {
		return updated(req.reader.Text("hint.outdated")), nil
	}
	return h.withAdvice(ctx, Update, req, m, func(l view.Look, advice engine.Advice) Message {
		return view.Text(view.Lines(hintText(l, m, advice), l.Outlook(advice.Score.Seeds, advice.Score.Exact)))
	})
}

func (h *Handlers) withAdvice(ctx context.Context, kind Kind, req request, m match.Match, show func(view.Look, engine.Advice) Message) (Reply, error) {
	return h.patiently(ctx, kind, req.reader, func(ctx context.Context, patient bool) (Message, error) {
		advice, err := h.referee.Computer.Hint(ctx, req.User, m.Game.Game, patient)
		if err != nil {
			return Message{}, err
		}
		return show(req.reader, advice), nil
	})
}

func hintText(l view.Look, m match.Match, advice engine.Advice) string {
	text := words.Sentences("💡", l.Reason(m.Position(), advice.Pit), l.Say("hint.sow", words.Args{Pit: advice.Pit}))
	return view.Lines(text, view.Small(l.Text("result.helped")))
}
