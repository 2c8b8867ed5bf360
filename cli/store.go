package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"mancalabot/cli/internal/settings"
	"mancalabot/cli/internal/terminal"
	"mancalabot/persistence"
	"mancalabot/persistence/archive"
	"mancalabot/persistence/bolt"
	"mancalabot/persistence/postgres"
)

// openStore opens the database that the settings name, and creates or upgrades it if need be.
func openStore(ctx context.Context, s settings.Settings) (persistence.Store, error) {
	if url := s.PostgresURL(); url != "" {
		return opened(postgres.Open(ctx, url))
	}
	return opened(bolt.OpenWithBackups(s.DB, s.BackupDir))
}

// withRestoreCommand adds the way back to the refusal of a file that has been emptied.
func withRestoreCommand(err error, s settings.Settings) error {
	if info, statErr := os.Stat(s.DB); statErr == nil && info.Size() == 0 {
		if command := bolt.RestoreCommand(s.DB, s.BackupDir); command != "" {
			return fmt.Errorf("%w. To restore its newest snapshot, run: %s", err, command)
		}
	}
	return err
}

// opened keeps a backend's nil pointer from becoming a Store that is not nil.
func opened(store persistence.Store, err error) (persistence.Store, error) {
	if err != nil {
		return nil, err
	}
	return store, nil
}

// readStore opens the database for a command that must neither create nor change it.
func readStore(ctx context.Context, env Env) (persistence.Store, error) {
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return nil, err
	}
	if url := s.PostgresURL(); url != "" {
		store, err := postgres.OpenReadOnly(ctx, url)
		return opened(store, unfinished(err))
	}
	store, err := bolt.OpenReadOnly(s.DB)
	if errors.Is(err, bolt.ErrLocked) {
		return nil, fmt.Errorf("the database %s %w: stop the bot, or set MANCALA_DB to one of its snapshots in %s", s.DB, bolt.ErrLocked, s.BackupDir)
	}
	return opened(store, err)
}

// tally counts what passes in a stream of records, and shows the count on a terminal.
type tally struct {
	progress *progressLine
	verb     string

	records, games, faults int
}

// watch passes a stream on. If damaged is set, that takes the damage, and the stream goes on without it.
func (t *tally) watch(records persistence.Stream, damaged func(error)) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		defer t.progress.erase()
		for r, err := range records {
			if damaged != nil && errors.Is(err, persistence.ErrDamaged) {
				t.faults++
				t.progress.erase()
				damaged(err)
				continue
			}
			if err == nil {
				t.count(r)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func (t *tally) count(r persistence.Record) {
	if r.Match != nil {
		t.games++
	}
	t.records++
	if t.records%2000 == 0 {
		t.progress.show(fmt.Sprintf("%s: %d records", t.verb, t.records))
	}
}

func (t *tally) String() string {
	return fmt.Sprintf("%s (%s)", terminal.Count(t.records, "record"), terminal.Count(t.games, "game"))
}

// unfinished makes an interruption a failure, since a script must not take half a job for a whole one.
func unfinished(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}

type checkCmd struct{}

func (checkCmd) Run(ctx context.Context, env Env) error {
	store, err := readStore(ctx, env)
	if err != nil {
		return err
	}
	defer store.Close()
	seen := &tally{progress: newProgressLine(env.Stderr), verb: "Checking"}
	for _, err := range seen.watch(store.Check(ctx), func(err error) { fmt.Fprintln(env.Stdout, err) }) {
		if err != nil {
			return fmt.Errorf("the check is not complete: %w", unfinished(err))
		}
	}
	if seen.faults > 0 {
		return fmt.Errorf("the database is damaged in %s: restore a snapshot, or export its %v and import them into a new one",
			terminal.Count(seen.faults, "place"), seen)
	}
	_, err = fmt.Fprintf(env.Stdout, "The database is sound: %v.\n", seen)
	return err
}

type exportCmd struct{}

func (exportCmd) Run(ctx context.Context, env Env) error {
	store, err := readStore(ctx, env)
	if err != nil {
		return err
	}
	defer store.Close()
	seen := &tally{progress: newProgressLine(env.Stderr), verb: "Exporting"}
	records := seen.watch(store.Dump(ctx), func(err error) { fmt.Fprintln(env.Stderr, "left out:", err) })
	if err := archive.Write(env.Stdout, records); err != nil {
		return fmt.Errorf("the export is not complete: %w", unfinished(err))
	}
	if seen.faults > 0 {
		return fmt.Errorf("the database is damaged in %s; the export holds the other %v and can be imported", terminal.Count(seen.faults, "place"), seen)
	}
	return nil
}
