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
	c, err := prepare(change)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, c)
}

func prepare(change persistence.Change) (*commit, error) {
	put, del := change.Put, change.Delete
	c := &commit{matches: put.Matches}
	err := errors.Join(
		plan(c, matches.put, put.Matches), plan(c, matches.remove, del.Matches),
		plan(c, players.put, put.Players), plan(c, players.remove, del.Players),
		plan(c, profiles.put, put.Profiles), plan(c, profiles.remove, del.Profiles),
		plan(c, servers.put, put.Servers), plan(c, servers.remove, del.Servers),
		plan(c, uptime.put, put.Uptime), plan(c, uptime.remove, del.Uptime),
	)
	if err != nil {
		return nil, fmt.Errorf("invalid record: %w", err)
	}
	return c, nil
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
		if slices.ContainsFunc(c.writes, func(other write) bool { return other.bucket == w.bucket && other.key == w.key }) {
			return fmt.Errorf("key %x in %s is given twice", string(w.key), w.bucket)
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
			if refusal := c.seatsFree(tx, m); refusal != nil {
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

// seatsFree checks a match against the others in the change, and the stored ones that the change leaves alone.
func (c *commit) seatsFree(tx *bbolt.Tx, m match.Match) error {
	for _, user := range m.People() {
		seated := findMatches(tx, persistence.Filter{
			Guild: m.Guild, User: user, Stage: match.Playing, Channel: m.Channel, Page: persistence.Page{Limit: 1},
		})
		for _, other := range append(slices.DeleteFunc(seated, c.replaces), c.matches...) {
			if _, in := other.SideOf(user); in && other.ID != m.ID && other.Stage == match.Playing && other.Channel == m.Channel {
				return persistence.SeatTakenError{User: user}
			}
		}
	}
	return nil
}

func (c *commit) replaces(stored match.Match) bool {
	return slices.ContainsFunc(c.matches, func(m match.Match) bool { return m.ID == stored.ID })
}
