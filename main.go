// Mancalabot is a Discord bot for playing Mancala with friends.
package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(untilHangup(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop. Letting go of the handler then
	// allows a second one to kill.
	context.AfterFunc(ctx, stop)

	// What is logged before the bot has its own logger takes the same form.
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))

	os.Exit(cli.Run(ctx, cli.Env{
		Args:    os.Args[1:],
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
		Getenv:  os.Getenv,
		Setenv:  os.Setenv,
		Environ: os.Environ(),
		Dir:     ".",
		Clock:   clockwork.NewRealClock(),
	}))
}

// untilHangup returns a context that ends when the terminal is closed, unless
// the program was started under nohup.
func untilHangup() context.Context {
	if signal.Ignored(syscall.SIGHUP) {
		return context.Background()
	}
	// The handler stays, as the shell and the kernel may each send the signal.
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	// A program that the log is piped to has gone with the terminal.
	context.AfterFunc(ctx, func() { signal.Ignore(syscall.SIGPIPE) })
	return ctx
}
