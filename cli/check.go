package cli

import (
	"context"
	"fmt"

	"mancalabot/internal/words"
)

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
			words.Count(seen.faults, "place"), seen)
	}
	_, err = fmt.Fprintf(env.Stdout, "The database is sound: %v.\n", seen)
	return err
}
