package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"mancalabot/bot"
	"mancalabot/cli/internal/monitor"
	"mancalabot/cli/internal/settings"
	"mancalabot/persistence/bolt"
	"mancalabot/referee"
)

type runCmd struct{}

func (runCmd) Run(ctx context.Context, env Env) error {
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return err
	}
	tuneCollector(env.Getenv)
	return serve(ctx, env, s)
}

// serve wires the bot together and runs it until ctx ends.
func serve(ctx context.Context, env Env, s settings.Settings) (err error) {
	// Checked first, so that a start without a token leaves no database behind.
	token, err := s.BotToken()
	if err != nil {
		return err
	}
	if s.PublicKey() != nil && s.Listen == "" {
		return errors.New("DISCORD_PUBLIC_KEY is set, so Discord must reach the bot over HTTP: set MANCALA_LISTEN too, or clear the key to use the gateway")
	}
	store, err := openStore(ctx, s)
	if err != nil {
		return withRestoreCommand(err, s)
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	log, watch := slog.New(slog.NewTextHandler(env.Stderr, &slog.HandlerOptions{Level: s.LogLevel})), monitor.New()
	var lastSnapshot func() time.Time
	if file, ok := store.(*bolt.Store); ok {
		watch.Require(file.Watch(s.BackupDir, log))
		var snapshots sync.WaitGroup
		defer snapshots.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		var newest atomic.Value
		newest.Store(time.Time{})
		lastSnapshot = func() time.Time { return newest.Load().(time.Time) }
		taken := func(at time.Time) {
			newest.Store(at)
			watch.SnapshotTaken(at)
		}
		snapshots.Go(func() { file.KeepSnapshots(ctx, s.BackupDir, env.Clock, log, taken) })
	}
	if env.WrapStore != nil {
		store = env.WrapStore(store)
	}
	ref := referee.New(watch.Watch(store), env.Clock, log)
	mux := http.NewServeMux()
	if s.Listen != "" {
		watch.Handle(mux, ref.Uptime.Health)
		stop, err := listen(ctx, s.Listen, mux, log)
		if err != nil {
			return err
		}
		defer stop()
	}
	return bot.Run(ctx, bot.Config{
		Token: token, APIURL: s.APIURL, GuildID: s.GuildID, PublicKey: s.PublicKey(), Mux: mux,
		PrivacyURL: s.PrivacyURL, Contact: s.Contact, EmojiPause: env.EmojiPause, Capacity: env.Capacity, InFlight: env.InFlight,
		Version: buildVersion(), LastSnapshot: lastSnapshot,
		Referee: ref, Clock: env.Clock, Log: log, Answered: watch.Answered, Fault: watch.SetFault,
	})
}

// tuneCollector trades some memory for less collecting, as the bot keeps little and makes much garbage,
// and has the collector work harder before searches take it near 256 MB. The host's own choice wins.
func tuneCollector(getenv func(string) string) {
	if getenv("GOGC") == "" && getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(200 << 20)
	}
}
