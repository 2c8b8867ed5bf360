package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// loadBatch is the number of records copied in one step.
const loadBatch = 2000

// loader finds repeats itself, since a failed COPY would not say which record was at fault.
type loader struct {
	store   *Store
	tx      pgx.Tx
	keys    map[*table]map[key]bool
	seats   map[seat]bool
	pending map[*table][]row
}

// Load implements [persistence.Store].
func (s *Store) Load(ctx context.Context, records persistence.Stream) error {
	return s.transact(ctx, pgx.TxOptions{}, func(tx pgx.Tx) error {
		l := &loader{s, tx, map[*table]map[key]bool{}, map[seat]bool{}, map[*table][]row{}}
		if err := s.bounded(ctx, l.reserve); err != nil {
			return err
		}
		index := 0
		for r, err := range records {
			if err != nil {
				return err
			}
			if err := l.admit(r); err != nil {
				return persistence.RecordError{Index: index, Err: err}
			}
			if index++; index%loadBatch == 0 {
				if err := l.flush(ctx); err != nil {
					return err
				}
			}
		}
		return l.flush(ctx)
	})
}

// reserve keeps other writers out of tables that it has seen to be empty.
func (l *loader) reserve(ctx context.Context) error {
	for _, t := range tables {
		if _, err := l.tx.Exec(ctx, "LOCK "+t.name+" IN EXCLUSIVE MODE"); err != nil {
			return err
		}
		var used bool
		if err := l.tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+t.name+")").Scan(&used); err != nil {
			return err
		} else if used {
			return persistence.ErrNotEmpty
		}
		l.keys[t] = map[key]bool{}
	}
	return nil
}

// admit queues a record's rows, if it fits with those before it.
func (l *loader) admit(r persistence.Record) error {
	w, err := restore(r)
	if err != nil {
		return err
	}
	if l.keys[w.table][w.key] {
		return persistence.ErrDuplicate
	}
	l.keys[w.table][w.key] = true
	if r.Match != nil && r.Match.Stage == match.Playing {
		for _, entry := range w.entries[seatIndex] {
			s := seatOf(entry)
			if l.seats[s] {
				return s.taken()
			}
			l.seats[s] = true
		}
	}
	l.pending[w.table] = append(l.pending[w.table], w.row())
	for index, rows := range w.entries {
		l.pending[index] = append(l.pending[index], rows...)
	}
	return nil
}

func restore(r persistence.Record) (write, error) {
	switch err := r.Validate(); {
	case err != nil:
		return write{}, err
	case r.Uptime != nil:
		return uptime.restore(*r.Uptime)
	case r.Server != nil:
		return servers.restore(*r.Server)
	case r.Profile != nil:
		return profiles.restore(*r.Profile)
	case r.Player != nil:
		return players.restore(*r.Player)
	default:
		return matches.restore(*r.Match)
	}
}

// restore is put for a record that keeps its revision.
func (k kind[R]) restore(r R) (write, error) {
	*k.revision(&r)--
	return k.put(r)
}

func (l *loader) flush(ctx context.Context) error {
	defer clear(l.pending)
	for _, t := range tables {
		if len(l.pending[t]) == 0 {
			continue
		}
		err := l.store.bounded(ctx, func(ctx context.Context) error {
			_, err := l.tx.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns(), pgx.CopyFromRows(l.pending[t]))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
