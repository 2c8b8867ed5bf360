package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// dumpBatch is the number of records fetched in one step.
const dumpBatch = 1000

// errEnough ends a survey whose consumer has stopped.
var errEnough = errors.New("no more records are wanted")

// Dump implements [persistence.Store].
func (s *Store) Dump(ctx context.Context) persistence.Stream { return s.survey(ctx, false) }

// Check implements [persistence.Store]. The server's own files are the server's to check.
func (s *Store) Check(ctx context.Context) persistence.Stream { return s.survey(ctx, true) }

// survey is one pass over a snapshot of the database.
type survey struct {
	store        *Store
	tx           pgx.Tx
	checkIndexes bool
	yield        func(persistence.Record, error) bool
	err          error
}

func (s *Store) survey(ctx context.Context, checkIndexes bool) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		err := s.transact(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
			v := &survey{store: s, tx: tx, checkIndexes: checkIndexes, yield: yield}
			walk(ctx, v, uptime, func(u *match.Uptime) persistence.Record { return persistence.Record{Uptime: u} })
			walk(ctx, v, servers, func(s *match.Server) persistence.Record { return persistence.Record{Server: s} })
			walk(ctx, v, profiles, func(p *match.Profile) persistence.Record { return persistence.Record{Profile: p} })
			walk(ctx, v, players, func(p *match.Player) persistence.Record { return persistence.Record{Player: p} })
			walk(ctx, v, matches, func(m *match.Match) persistence.Record { return persistence.Record{Match: m} })
			return v.err
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(persistence.Record{}, err)
		}
	}
}

func (v *survey) emit(r persistence.Record, err error) {
	if v.err == nil && !v.yield(r, err) {
		v.err = errEnough
	}
}

// surveyed is a record's row, with its rows in each index that is being checked.
type surveyed struct {
	stored
	entries [][]any
}

func walk[R record](ctx context.Context, v *survey, k kind[R], wrap func(*R) persistence.Record) {
	var indexes []*table
	if v.checkIndexes {
		indexes = k.indexes
	}
	v.declare(ctx, k.table, indexes)
	for batch := v.next(ctx, k.table, indexes); len(batch) > 0; batch = v.next(ctx, k.table, indexes) {
		for _, found := range batch {
			r, err := k.decode(found.stored)
			if err != nil {
				v.emit(persistence.Record{}, err)
				continue
			}
			for i, index := range indexes {
				if !sameRows(found.entries[i], k.entries(r)[index]) {
					v.emit(persistence.Record{}, fmt.Errorf("%w: the index %s is wrong about %s", persistence.ErrDamaged, index.name, k.describe(found.key)))
				}
			}
			v.emit(wrap(&r), nil)
		}
	}
}

// declare opens a cursor with the table's name. Foreign keys see to it that every entry has a record to be found by.
func (v *survey) declare(ctx context.Context, t *table, indexes []*table) {
	if v.err != nil {
		return
	}
	columns, order := t.columns(), strings.Join(t.key, ", ")
	for _, index := range indexes {
		columns = append(columns, fmt.Sprintf("ARRAY(SELECT ROW%s FROM %s WHERE (%s) = (r.%s))",
			tuple(index.columns()), index.name, order, strings.Join(t.key, ", r.")))
	}
	v.err = v.store.bounded(ctx, func(ctx context.Context) error {
		_, err := v.tx.Exec(ctx, fmt.Sprintf("DECLARE %s NO SCROLL CURSOR FOR SELECT %s FROM %[1]s r ORDER BY %[3]s", t.name, strings.Join(columns, ", "), order))
		return err
	})
}

func (v *survey) next(ctx context.Context, t *table, indexes []*table) (batch []surveyed) {
	if v.err != nil {
		return nil
	}
	v.err = v.store.bounded(ctx, func(ctx context.Context) (err error) {
		// Not cached, as the columns depend on the cursor.
		rows, _ := v.tx.Query(ctx, fmt.Sprintf("FETCH %d FROM %s", dumpBatch, t.name), pgx.QueryExecModeDescribeExec)
		batch, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (surveyed, error) {
			found := surveyed{entries: make([][]any, len(indexes))}
			targets := t.targets(&found.stored)
			for i := range indexes {
				targets = append(targets, &found.entries[i])
			}
			err := row.Scan(targets...)
			return found, err
		})
		return err
	})
	return batch
}

func sameRows(found []any, want []row) bool {
	for _, entry := range found {
		got, _ := entry.(row)
		if !slices.ContainsFunc(want, func(r row) bool { return slices.Equal(r, got) }) {
			return false
		}
	}
	return len(found) == len(want)
}
