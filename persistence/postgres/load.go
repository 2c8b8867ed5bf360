package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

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
