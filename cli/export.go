package cli

import (
	"context"
	"fmt"

	"mancalabot/internal/words"
	"mancalabot/persistence/archive"
)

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
		return fmt.Errorf("the database is damaged in %s; the export holds the other %v and can be imported", words.Count(seen.faults, "place"), seen)
	}
	return nil
}
