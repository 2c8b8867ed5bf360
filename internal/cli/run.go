package cli

import (
	"context"
	"errors"
	"log/slog"

	"mancalabot/bot"
	"mancalabot/internal/referee"
	"mancalabot/internal/settings"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, env Env) error {
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return err
	}
	return serve(ctx, env, s)
}

// serve wires the bot together and runs it until ctx ends.
func serve(ctx context.Context, env Env, s settings.Settings) (err error) {
	// Checked first, so that a start without a token leaves no database behind.
	token, err := s.BotToken()
	if err != nil {
		return err
	}
	var store persistence.Store
	if store, err = bolt.Open(s.DB); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if env.WrapStore != nil {
		store = env.WrapStore(store)
	}

	log := slog.New(slog.NewTextHandler(env.Stderr, nil))
	return bot.Run(ctx, bot.Config{
		Token: token, APIURL: s.APIURL, GuildID: s.GuildID, EmojiPause: env.EmojiPause,
		Referee: referee.New(store, env.Clock, log), Clock: env.Clock, Log: log,
	})
}
