package cli

import (
	"context"
	"log/slog"

	"mancalabot/internal/settings"
)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, env Env) error {
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return err
	}
	// Checked first, so that a start without a token leaves no database behind.
	if _, err := s.BotToken(); err != nil {
		return err
	}
	return serve(ctx, s, slog.New(slog.NewTextHandler(env.Stderr, nil)))
}
