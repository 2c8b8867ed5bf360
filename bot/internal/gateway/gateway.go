// Package gateway keeps the bot connected to Discord's gateway, the websocket on which events arrive, and passes
// on the interactions. Discord divides a large bot's servers among several connections, called shards.
//
// discordgo logs in, sends heartbeats and decodes events, but it does not recover safely from a lost connection:
// it ends the session it means to resume, retries after fatal close codes, ignores the daily limit on logins, and
// can deadlock in a handshake. So this package owns the socket, and relays frames between it and a new discordgo
// Session for each connection. Frames about reconnecting, and events that the bot does not use, never reach
// discordgo.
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

// Config is what Run needs. Log and every callback except OnInteraction may be nil. Callbacks must not block, and
// none runs after Run has returned. One shard calls them one at a time, but calls from different shards may
// overlap.
type Config struct {
	Token   string // without "Bot "
	REST    *rest.Client
	Log     *slog.Logger
	Intents discordgo.Intent
	Monitor *Monitor

	// OnInteraction is called once for each interaction, in order within a server.
	// Those that Discord replays after a reconnect arrive before OnShard reports their shard online.
	OnInteraction func(Interaction)
	// Shed is called before an interaction is decoded, which is the costly part of reading it. If Shed reports
	// true, the interaction is dropped and OnInteraction is not called.
	Shed func(Glimpse) bool
	// OnShard is called each time shard id, one of count, goes online or offline. Shards start offline. The calls
	// are in order and never overlap.
	OnShard func(id, count int, online bool)
	// OnSilence is called before a shard goes offline with a heartbeat unanswered. Interactions may
	// have been lost since the time given, which is by the monitor's clock.
	OnSilence func(shard int, since time.Time)
	// OnMembership is called when the bot joins or leaves a server, and with a shard's whole list of servers at
	// login. Calls about one server are in order. A server's temporary outage is not reported.
	OnMembership func(Membership)
}

// Membership says that the bot is in some servers, or has been removed from them.
type Membership struct {
	Guilds  []string
	Removed bool
	// Covers is set if Guilds is one shard's complete list of servers. It reports whether a server belongs to that
	// shard: if so, and it is missing from Guilds, the bot is not in it.
	Covers func(guild uint64) bool
}

// timing holds every wait, so that tests can shorten them.
type timing struct {
	handshake  time.Duration // the limit for each step of connecting, from asking for the address to being online
	ack        time.Duration // how late a heartbeat's acknowledgement may be
	probe      time.Duration // how late the answer to an extra heartbeat, sent to test the connection, may be
	identify   time.Duration // between logins of shards that share a rate limit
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
		// The next fleet will not know when this one last logged in, so wait at least the pause that Discord
		// requires between logins.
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
