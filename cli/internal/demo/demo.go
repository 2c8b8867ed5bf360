// Package demo owns a local imitation of Discord: a web page on which four people
// use the real bot in a channel and in their DMs with it, and two of them in a direct chat,
// through the stand-in for Discord.
package demo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"mancalabot/internal/fakediscord"
)

// patience bounds every wait for the bot.
const patience = 30 * time.Second

// Config is what the demo is made of.
type Config struct {
	Discord *fakediscord.Server
	// Bot runs the bot against Discord until its context ends. Each restart calls it again.
	Bot      func(context.Context) error
	Listener net.Listener
	// Ready is called once the opening challenge is posted.
	Ready func()
}

// Run serves the page until ctx ends or the bot fails. By then the bot has
// stopped and the listener is closed.
func Run(ctx context.Context, c Config) error {
	defer c.Listener.Close()
	group, ctx := errgroup.WithContext(ctx)
	room := newRoom(c.Discord)
	bot := &keeper{discord: c.Discord, bot: c.Bot, restarts: make(chan int)}
	group.Go(func() error { return bot.run(ctx) })
	group.Go(func() error {
		if err := bot.awaitLogin(ctx, 0); err != nil {
			return fmt.Errorf("start the bot: %w", err)
		}
		if err := room.open(ctx); err != nil {
			return fmt.Errorf("post the opening challenge: %w", err)
		}
		server := &http.Server{Handler: handler(room, bot), ReadHeaderTimeout: patience}
		context.AfterFunc(ctx, func() { _ = server.Close() })
		c.Ready()
		if err := server.Serve(c.Listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}
