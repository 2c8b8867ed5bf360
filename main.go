// Mancalabot is a Discord bot for playing Mancala with friends.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop. Letting go of the handler then
	// allows a second one to kill.
	context.AfterFunc(ctx, stop)

	os.Exit(cli.Run(ctx, cli.Env{
		Args:   os.Args[1:],
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
		Getenv: os.Getenv,
		Dir:    ".",
		Clock:  clockwork.NewRealClock(),
	}))
}
