package bolt

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Commit implements [persistence.Store].
func (s *Store) Commit(ctx context.Context, change persistence.Change) error {
	c := &commit{matches: change.Put.Matches}
	err := errors.Join(
		plan(c, matches.put, change.Put.Matches),
		plan(c, players.put, change.Put.Players),
	)
	if err != nil {
		return fmt.Errorf("invalid record: %w", err)
	}
	return s.writer.do(ctx, c)
}

// commit is a change that is ready to be written.
type commit struct {
	writes  []write // starting with those of matches
	matches []match.Match
}

func plan[R record](c *commit, prepare func(R) (write, error), records []R) error {
	for _, r := range records {
		w, err := prepare(r)
		if err != nil {
			return err
		}
		c.writes = append(c.writes, w)
	}
	return nil
}

// run checks everything before it writes anything, so a refusal leaves the transaction fit for other
// commits. An error does not.
func (c *commit) run(tx *bbolt.Tx) (refusal, err error) {
	old := make([][]entry, len(c.writes))
	for i, w := range c.writes {
		var revision uint64
		if revision, old[i] = w.stored(tx); revision != w.revision {
			return persistence.ErrConflict, nil
		}
	}
	for i, m := range c.matches {
		// A move leaves a match's seats as they are.
		if m.Stage == match.Playing && !slices.Contains(old[i], c.writes[i].entries[0]) {
			if refusal := seatsFree(tx, m); refusal != nil {
				return refusal, nil
			}
		}
	}
	for i, w := range c.writes {
		if err := w.apply(tx, old[i]); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func seatsFree(tx *bbolt.Tx, m match.Match) error {
	for _, user := range m.People() {
		seated := findMatches(tx, persistence.Filter{
			Guild: m.Guild, User: user, Stage: match.Playing, Channel: m.Channel, Page: persistence.Page{Limit: 1},
		})
		if len(seated) > 0 && seated[0].ID != m.ID {
			return persistence.SeatTakenError{User: user}
		}
	}
	return nil
}
