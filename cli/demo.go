package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"mancalabot/cli/internal/demo"
	"mancalabot/cli/internal/settings"
	"mancalabot/internal/fakediscord"
)

type demoCmd struct {
	Listen string `placeholder:"ADDR" help:"Serve the page here, not at 127.0.0.1:8080 or a free port. Whoever can reach it can play."`
}

func (c demoCmd) Run(ctx context.Context, env Env) (err error) {
	listener, err := c.listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	dir, err := os.MkdirTemp("", "mancalabot-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	discord, err := fakediscord.New(env.Clock)
	if err != nil {
		return err
	}
	defer discord.Close()

	// The host's own token and database stay out of reach.
	standIn := map[string]string{"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL() + "/api"}
	s, err := settings.Load(dir, func(name string) string { return standIn[name] })
	if err != nil {
		return err
	}
	quiet := Env{Stdout: io.Discard, Stderr: io.Discard, Clock: env.Clock, EmojiPause: -1}
	return demo.Run(ctx, demo.Config{
		Discord: discord, Listener: listener,
		Bot: func(ctx context.Context) error { return serve(ctx, quiet, s) },
		Ready: func() {
			fmt.Fprintf(env.Stdout, "Play at http://%s\nThis is a local imitation of Discord. Ctrl+C stops it and forgets its games.\n", listener.Addr())
		},
	})
}

func (c demoCmd) listen(ctx context.Context) (net.Listener, error) {
	var config net.ListenConfig
	if c.Listen != "" {
		if _, _, err := net.SplitHostPort(c.Listen); err != nil {
			return nil, usageError{fmt.Errorf("--listen takes an address such as 127.0.0.1:8080: %w", err)}
		}
		return config.Listen(ctx, "tcp", c.Listen)
	}
	if listener, err := config.Listen(ctx, "tcp", "127.0.0.1:8080"); err == nil {
		return listener, nil
	}
	return config.Listen(ctx, "tcp", "127.0.0.1:0")
}
