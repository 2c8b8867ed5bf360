package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"mancalabot/cli/internal/settings"
	"mancalabot/persistence"
	"mancalabot/persistence/archive"
	"mancalabot/persistence/bolt"
)

var errNotEmpty = fmt.Errorf("nothing was imported: %w: move it away, or set MANCALA_DB to a new one", persistence.ErrNotEmpty)

type importCmd struct{}

func (importCmd) Run(ctx context.Context, env Env) error {
	if isTerminal(env.Stdin) {
		return usageError{errors.New("import reads standard input: mancalabot import < FILE")}
	}
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return err
	}
	if holdsRecords(ctx, env) {
		return errNotEmpty
	}
	_, absent := os.Lstat(s.DB)
	store, err := openStore(ctx, s)
	if errors.Is(err, bolt.ErrLocked) {
		return fmt.Errorf("the database %s %w: stop the bot and import into a new file; its snapshots are in %s", s.DB, bolt.ErrLocked, s.BackupDir)
	} else if err != nil {
		return unfinished(err)
	}
	defer store.Close()

	seen := &tally{progress: newProgressLine(env.Stderr), verb: "Importing"}
	switch err := load(ctx, store, env.Stdin, seen); {
	case errors.Is(err, persistence.ErrNotEmpty):
		return errNotEmpty
	case errors.Is(err, bolt.ErrLocked): // a bot has taken up the filled file
	case err != nil:
		if s.DB != "" && errors.Is(absent, fs.ErrNotExist) {
			_ = os.Remove(s.DB) // the empty one made above, whose lock is still held
		}
		return fmt.Errorf("nothing was imported: %w", unfinished(err))
	}
	_, err = fmt.Fprintf(env.Stdout, "Imported %v.\n", seen)
	return err
}

// holdsRecords only reads, since opening an older database to write would upgrade it.
func holdsRecords(ctx context.Context, env Env) bool {
	store, err := readStore(ctx, env)
	if err != nil {
		return false // there is none yet, or opening it will say what is wrong
	}
	defer store.Close()
	for _, err := range store.Dump(ctx) {
		return err == nil || errors.Is(err, persistence.ErrDamaged)
	}
	return false
}

func load(ctx context.Context, store persistence.Store, stdin io.Reader, seen *tally) error {
	// A read cannot be interrupted, so Ctrl-C leaves it behind.
	in, feed := io.Pipe()
	defer in.Close()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(feed, stdin)
		feed.CloseWithError(err)
	}()

	return archive.Read(in, func(records persistence.Stream) error { return store.Load(ctx, seen.watch(records, nil)) })
}
