// Package gateway keeps a discordgo session connected to Discord and hands on
// the interactions that arrive.
//
// discordgo logs in, sends heartbeats and decodes events, but cannot be left to
// recover: it ends the session it means to resume, retries fatal close codes,
// logs in again without counting, and can deadlock in a handshake. So this
// package holds the socket, relays frames between it and a new Session for each
// connection, and keeps back the ones that call for a decision.
package gateway

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/rest"
)

// Config is what Run needs. Log, OnOnline and OnMembership may be nil. The callbacks never
// run at the same time, nor after Run has returned, and must not block.
type Config struct {
	Token   string // without "Bot "
	REST    *rest.Client
	Log     *slog.Logger
	Intents discordgo.Intent

	// OnInteraction is called once for each interaction, in order. Those replayed
	// after a drop arrive before OnOnline(true).
	OnInteraction func(*discordgo.Interaction)
	// OnOnline is called at each change, starting from offline.
	OnOnline func(bool)
	// OnMembership is called with news of the bot's servers, in order. An outage of a server is none.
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
	identify   time.Duration // between logins
	reconnect  time.Duration // between connections, once a few have come in a burst
	minBackoff time.Duration
	maxBackoff time.Duration
}

var defaultTiming = timing{
	handshake:  20 * time.Second,
	ack:        10 * time.Second,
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
	s := &shard{Config: cfg, timing: t, logins: newLogins(cfg.REST.GatewayBot, cfg.Log, t), id: 0, count: 1}
	return s.run(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
