// Package gateway keeps a discordgo session connected for each shard that Discord
// recommends, and hands on the interactions that arrive.
//
// discordgo logs in, sends heartbeats and decodes events, but cannot be left to
// recover: it ends the session it means to resume, retries fatal close codes,
// logs in again without counting, and can deadlock in a handshake. So this
// package holds the socket, relays frames between it and a new Session for each
// connection, and keeps back those that call for a decision or that the bot does not read.
package gateway

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"mancalabot/bot/internal/rest"
)

// Config is what Run needs. Log and all callbacks but OnInteraction may be nil. They
// must not block, and none runs after Run has returned. One shard makes its calls
// one at a time, but those of different shards may overlap.
type Config struct {
	Token   string // without "Bot "
	REST    *rest.Client
	Log     *slog.Logger
	Intents discordgo.Intent
	Monitor *Monitor

	// OnInteraction is called once for each interaction, in order within a server.
	// Those replayed after a drop arrive before their shard is said to be online.
	OnInteraction func(Interaction)
	// Shed is asked before an interaction is decoded, which takes most of the time that reading does.
	// If it reports true, OnInteraction is not called.
	Shed func(Glimpse) bool
	// OnShard says whether one of count shards is online. It is called at each change,
	// starting from offline, in order and never twice at once.
	OnShard func(id, count int, online bool)
	// OnSilence is called before a shard goes offline with a heartbeat unanswered. Interactions may
	// have been lost since the time given, which is by the monitor's clock.
	OnSilence func(shard int, since time.Time)
	// OnMembership is called with news of the bot's servers, in order for each.
	// An outage of a server is none.
	OnMembership func(Membership)
}

// Membership says that the bot is in some servers, or has been removed from them.
type Membership struct {
	Guilds  []string
	Removed bool
	// Covers is set if Guilds is a complete list, and reports whether it speaks for a server.
	Covers func(guild uint64) bool
}

// timing holds every wait, so that tests can shorten them.
type timing struct {
	handshake  time.Duration // for each step from asking the address to being online
	ack        time.Duration // how late a heartbeat's acknowledgement may be
	probe      time.Duration // the same, for an extra heartbeat
	identify   time.Duration // between logins in one bucket
	reconnect  time.Duration // between connections, once a few have come in a burst
	minBackoff time.Duration
	maxBackoff time.Duration
}

var defaultTiming = timing{
	handshake:  20 * time.Second,
	ack:        10 * time.Second,
	probe:      3 * time.Second, // an interaction that took longer could not be answered
	identify:   5 * time.Second,
	reconnect:  5 * time.Second,
	minBackoff: time.Second,
	maxBackoff: time.Minute,
}

// Run stays connected until ctx ends, and then returns nil. It returns an error
// only when trying again cannot help; a refused token matches rest.ErrUnauthorized.
func Run(ctx context.Context, cfg Config) error {
	return run(ctx, cfg, defaultTiming)
}

func run(ctx context.Context, cfg Config, t timing) error {
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	defer libraryLog.attach(cfg.Log, cfg.Token)()
	for tooFew, repeats := 0, 0; ; repeats++ {
		f := &fleet{Config: cfg, timing: t}
		if err := f.run(ctx); !websocket.IsCloseError(err, closeShardingRequired) {
			return err
		}
		if f.count > tooFew {
			tooFew, repeats = f.count, 0
		}
		// The next fleet knows nothing of this one's logins, so their pauses must run out first.
		wait := max(t.identify, t.backoff(repeats))
		cfg.Log.Warn("Discord needs more shards; starting over", "shards", f.count, "in", wait.Round(time.Millisecond))
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
