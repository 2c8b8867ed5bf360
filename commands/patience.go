package commands

import (
	"context"
	"errors"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// patiently answers with a hint, a review or a retry. If that is not ready in a moment, the reply says that the bot is working,
// and is replaced when it is. The reply is of the given kind and look.
func (h *Handlers) patiently(ctx context.Context, kind Kind, l view.Look, answer func(ctx context.Context, patient bool) (Message, error)) (Reply, error) {
	msg, err := answer(ctx, false)
	ahead, working := h.referee.Computer.Ahead(err)
	if !working {
		return Reply{Kind: kind, Message: msg}, err
	}
	news := "🔎 " + l.Text("review.working")
	if ahead > 0 {
		news = view.Lines(news, l.Say("review.ahead", words.Args{Count: ahead}))
	}
	return Reply{Kind: kind, Message: view.Text(news), Patient: true, Then: func(ctx context.Context) (Reply, error) {
		msg, err := answer(ctx, true)
		if err != nil {
			msg = view.Text(l.Text("review.unfinished"))
		}
		if errors.As(err, new(match.Refusal)) {
			err = nil
		}
		return Reply{Kind: Replace, Message: msg}, err
	}}, nil
}
