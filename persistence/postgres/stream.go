package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// dumpBatch is the number of records fetched in one step.
const dumpBatch = 1000

// errEnough ends a survey whose consumer has stopped.
var errEnough = errors.New("no more records are wanted")

// Dump implements [persistence.Store].
func (s *Store) Dump(ctx context.Context) persistence.Stream { return s.survey(ctx, false) }

// Check implements [persistence.Store]. The server's own files are the server's to check.
func (s *Store) Check(ctx context.Context) persistence.Stream { return s.survey(ctx, true) }

// survey is one pass over a snapshot of the database. An older one may lack some kinds, and any indexes.
func (s *Store) survey(ctx context.Context, checkIndexes bool) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		err := s.transact(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
			var versions string
			var tables []string
			err := s.bounded(ctx, func(ctx context.Context) (err error) {
				if tables, err = findTables(ctx, tx.Conn()); err == nil && checkIndexes && slices.Contains(tables, "index_versions") {
					err = tx.QueryRow(ctx, selectVersions).Scan(&versions)
				}
				return err
			})
			for _, kind := range records.Kinds {
				if err == nil && (!s.older || slices.Contains(tables, kind.Name)) {
					indexes, _ := kind.Built(versions)
					err = s.surveyKind(ctx, tx, kind, indexes, yield)
				}
			}
			return err
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(persistence.Record{}, err)
		}
	}
}

func (s *Store) surveyKind(ctx context.Context, tx pgx.Tx, kind *records.Kind, indexes []*records.Index, yield func(persistence.Record, error) bool) error {
	return s.walk(ctx, tx, kind, len(indexes) > 0, func(batch []surveyed) error {
		for _, found := range batch {
			row, damage := found.decode(found.key, kind.Decode)
			more := true
			if damage != nil && found.data != nil {
				more = yield(persistence.Record{}, damage)
			}
			for _, index := range indexes {
				if more && (damage == nil || found.data == nil) && !found.agrees(index, row) {
					more = yield(persistence.Record{}, fmt.Errorf("%w: %w", persistence.ErrDamaged, index.Wrong(found.key)))
				}
			}
			if !more || row != nil && !yield(row.Record, nil) {
				return errEnough
			}
		}
		return nil
	})
}

// surveyed is what is stored for one key: a record, its entries, or both.
type surveyed struct {
	key records.Key
	stored
	names        []string
	keys, values [][]byte
}

// agrees reports whether an index has just the entries that a row, which may be nil, calls for.
func (f surveyed) agrees(index *records.Index, row *records.Row) bool {
	count := 0
	for i, name := range f.names {
		if name != index.Name {
			continue
		}
		count++
		if !row.Has(records.Entry{Index: index, Key: records.Key(f.keys[i]), Value: records.Key(f.values[i]), Owner: f.key}) {
			return false
		}
	}
	return row == nil || count == len(row.EntriesIn(index))
}

// walk visits a kind's records by rising key. With entries, it then visits those of no record.
func (s *Store) walk(ctx context.Context, tx pgx.Tx, kind *records.Kind, withEntries bool, visit func([]surveyed) error) error {
	const lists = "array_agg(e.name), array_agg(e.key), array_agg(e.value)"
	entries := "SELECT NULL::text[], NULL::bytea[], NULL::bytea[]"
	if withEntries {
		entries = fmt.Sprintf("SELECT %s FROM index_entries e WHERE kind = '%s' AND owner = %s", lists, kind.Name, keyBytes(kind))
	}
	queries := []string{fmt.Sprintf("SELECT %s, revision, record, e.* FROM %s r, LATERAL (%s) e ORDER BY %s",
		keyBytes(kind), kind.Name, entries, keyColumns(kind, "r.%[1]s", ", "))}
	if withEntries {
		queries = append(queries, fmt.Sprintf("SELECT owner, 0::bigint, NULL::text, %s FROM index_entries e WHERE kind = '%s' AND NOT EXISTS (SELECT FROM %[2]s r WHERE %s) GROUP BY owner",
			lists, kind.Name, ownsEntry(kind)))
	}
	for i, query := range queries {
		if i > 0 { // one step passes over every entry
			s = s.patient()
			query += "; SET LOCAL statement_timeout = 0"
		}
		err := s.exec(ctx, tx, "DECLARE walk NO SCROLL CURSOR FOR "+query)
		for batch := make([]surveyed, dumpBatch); err == nil && len(batch) == dumpBatch; {
			if batch, err = s.next(ctx, tx); err == nil {
				err = visit(batch)
			}
		}
		if err == nil {
			err = s.exec(ctx, tx, "CLOSE walk")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) next(ctx context.Context, tx pgx.Tx) (batch []surveyed, err error) {
	err = s.bounded(ctx, func(ctx context.Context) error {
		// Not cached, as it depends on the cursor.
		rows, _ := tx.Query(ctx, fmt.Sprintf("FETCH %d FROM walk", dumpBatch), pgx.QueryExecModeDescribeExec)
		batch, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (f surveyed, err error) {
			var key []byte
			err = row.Scan(&key, &f.revision, &f.data, &f.names, &f.keys, &f.values)
			f.key = records.Key(key)
			return f, err
		})
		return err
	})
	return batch, err
}

// loadBatch is the number of records copied in one step.
const loadBatch = 2000

// Load implements [persistence.Store].
func (s *Store) Load(ctx context.Context, stream persistence.Stream) error {
	return s.transact(ctx, pgx.TxOptions{}, func(tx pgx.Tx) error {
		if err := s.bounded(ctx, func(ctx context.Context) error { return reserve(ctx, tx) }); err != nil {
			return err
		}
		var pending []*records.Row
		flush := func(ctx context.Context) error {
			defer func() { pending = nil }()
			return copyRows(ctx, tx, pending)
		}
		err := records.Restore(stream, func(row *records.Row) error {
			if pending = append(pending, row); len(pending) < loadBatch {
				return nil
			}
			return s.bounded(ctx, flush)
		})
		if err != nil {
			return err
		}
		return s.bounded(ctx, flush)
	})
}

// reserve keeps other writers out of tables that it has seen to be empty.
func reserve(ctx context.Context, tx pgx.Tx) error {
	for _, kind := range records.Kinds {
		if _, err := tx.Exec(ctx, "LOCK "+kind.Name+" IN EXCLUSIVE MODE"); err != nil {
			return err
		}
		var used bool
		if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+kind.Name+")").Scan(&used); err != nil {
			return err
		} else if used {
			return persistence.ErrNotEmpty
		}
	}
	_, err := tx.Exec(ctx, "DELETE FROM index_entries") // those of records that were deleted by hand
	return err
}

func copyRows(ctx context.Context, tx pgx.Tx, rows []*records.Row) error {
	var entries [][]any
	tables := map[*records.Kind][][]any{}
	for _, row := range rows {
		tables[row.Kind] = append(tables[row.Kind], keyArgs(row.Key, int64(row.Revision), string(row.JSON)))
		for _, e := range row.Entries {
			entries = append(entries, []any{e.Index.Name, []byte(e.Key), []byte(e.Value), row.Kind.Name, []byte(e.Owner)})
		}
	}
	for kind, values := range tables {
		if _, err := tx.CopyFrom(ctx, pgx.Identifier{kind.Name}, columns(kind), pgx.CopyFromRows(values)); err != nil {
			return err
		}
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"index_entries"}, entryColumns, pgx.CopyFromRows(entries))
	return err
}
