// Package cli owns the command line: its subcommands, a file for each, and the
// message and exit code that a failure ends in.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/alecthomas/kong"
	"github.com/jonboulle/clockwork"

	"mancalabot/cli/internal/settings"
	"mancalabot/persistence"
)

// Env is what a command may use of the process that runs it.
type Env struct {
	Args           []string // without the program's name
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Dir            string // holds .env; relative paths in settings start here
	Clock          clockwork.Clock

	// Setenv, if set, is given the variables in .env that are meant for libraries, such as HTTPS_PROXY, unless
	// they are in Environ. Names in either that look like misspelt settings then get a warning.
	Setenv  func(name, value string) error
	Environ []string // as from [os.Environ]

	// EmojiPause, if set, replaces the pause between emoji uploads. A negative one is none.
	EmojiPause time.Duration
	// Capacity, if set, replaces the number of interactions worked on at once.
	Capacity int64
	// InFlight, if set, is told of each change in the number of interactions being worked on.
	InFlight func(change int)
	// WrapStore, if set, stands between the bot and its database, so that tests can make that fail.
	WrapStore func(persistence.Store) persistence.Store
}

// grammar lists the subcommands. Each has a Run method, which may ask for the
// context and the Env as parameters. Those that read .env have the tag dotenv.
type grammar struct {
	Version kong.VersionFlag `help:"Print the version."`

	Run    runCmd    `cmd:"" dotenv:"" default:"1" help:"Run the bot until it is stopped. This is the default."`
	Demo   demoCmd   `cmd:"" help:"Try the bot in a browser, with no token and no Discord."`
	Play   playCmd   `cmd:"" help:"Play at this terminal, against a friend or the computer. Type undo to take back a move, or hint against the computer."`
	Replay replayCmd `cmd:"" help:"Show the board after a list of moves."`
	Review reviewCmd `cmd:"" help:"Score each move of a game, and give the accuracies and the decisive moves."`
	Puzzle puzzleCmd `cmd:"" help:"Play the daily puzzle. Piped, print it without its answer."`
	Health healthCmd `cmd:"" dotenv:"" help:"Ask the running bot whether it can take moves."`
	Solve  solveCmd  `cmd:"" help:"Print the exact value of a position for the side to move, and a best pit."`
	Export exportCmd `cmd:"" dotenv:"" help:"Write all data to standard output, as JSON Lines."`
	Import importCmd `cmd:"" dotenv:"" help:"Fill an empty database from an export on standard input."`
	Check  checkCmd  `cmd:"" dotenv:"" help:"Replay every stored game and verify the database."`
}

const description = "A Discord bot for playing Mancala with friends.\n\n" +
	"The bot needs DISCORD_TOKEN, from the environment or from a .env file in the working folder."

// usageError is a mistake in the arguments, as opposed to a failure to act on them.
type usageError struct{ error }

// Run carries out the command in env.Args and returns the exit code: 2 for
// wrong use, 1 for any other failure, and otherwise 0. Cancelling ctx stops
// the command, which is not a failure.
func Run(ctx context.Context, env Env) int {
	err := dispatch(ctx, env)
	switch {
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(env.Stderr, "mancalabot: %v (see mancalabot --help)\n", err)
		return 2
	default:
		fmt.Fprintf(env.Stderr, "mancalabot: %v\n", err)
		return 1
	}
}

func dispatch(ctx context.Context, env Env) error {
	answered := false // by --help or --version, after which kong parses on
	parser, err := kong.New(&grammar{},
		kong.Name("mancalabot"),
		kong.Description(description),
		kong.Writers(env.Stdout, env.Stderr),
		kong.Exit(func(int) { answered = true }),
		kong.Vars{"version": "mancalabot " + buildVersion()},
		boardVars(),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(env),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(rejoinFrom(env.Args))
	switch {
	case answered:
		return nil
	case err != nil:
		return usageError{err}
	case env.Setenv != nil && command.Selected().Tag.Has("dotenv"):
		if err := settings.PassOn(env.Dir, env.Environ, env.Setenv, slog.New(slog.NewTextHandler(env.Stderr, nil))); err != nil {
			return err
		}
	}
	return command.Run()
}
