package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

type reads = records.Reads

// backend is the store as a [records.Backend], which is no part of what it offers others.
type backend struct{ *Store }

func (s *Store) fetch(ctx context.Context, kind *records.Kind, key records.Key) (found stored, err error) {
	err = s.bounded(ctx, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, "SELECT revision, record FROM "+kind.Name+" WHERE "+hasKey(kind), keyArgs(key)...).Scan(&found.revision, &found.data)
	})
	if errors.Is(err, pgx.ErrNoRows) {
		err = persistence.ErrNotFound
	}
	return found, err
}

func (b backend) Get(ctx context.Context, kind *records.Kind, key records.Key) (*records.Row, error) {
	found, err := b.fetch(ctx, kind, key)
	if err != nil {
		return nil, err
	}
	return found.decode(key, kind.DecodeCached)
}

// hit is an entry with its record's row.
type hit struct {
	records.Entry
	stored
}

func (h hit) load() *records.Row {
	row, _ := h.decode(h.Owner, h.Index.Kind.DecodeCached)
	return row
}

// Scan takes one round trip, unless more entries are wanted than were expected.
func (b backend) Scan(ctx context.Context, r records.Range, visit func(records.Entry, func() *records.Row) bool) error {
	for limit := max(1, r.Expect); ; limit *= 4 {
		limit = min(limit, records.MaxBatch)
		hits, err := b.hits(ctx, r, limit)
		for _, h := range hits {
			if r.From = h.Key + "\x00"; !visit(h.Entry, h.load) {
				return nil
			}
		}
		if err != nil || len(hits) < limit {
			return err
		}
	}
}

func (s *Store) hits(ctx context.Context, r records.Range, limit int) (hits []hit, err error) {
	where, args := "name = $1 AND key >= $2 AND position($3::bytea IN value) > 0", []any{r.Index.Name, []byte(r.From), []byte(r.Holding), limit}
	if r.To != "" {
		where, args = where+" AND key < $5", append(args, []byte(r.To))
	}
	entries := "(SELECT key, value, owner FROM index_entries WHERE " + where + " ORDER BY key LIMIT $4) e"
	sql := "SELECT e.*, 0::bigint, NULL::text FROM " + entries
	if kind := r.Index.Kind; r.Rows { // the LIMIT keeps each a lookup by key, whatever the planner expects
		sql = "SELECT e.*, coalesce(revision, 0), record FROM " + entries +
			" LEFT JOIN LATERAL (SELECT revision, record FROM " + kind.Name + " r WHERE " + ownsEntry(kind) + " LIMIT 1) r ON true"
	}
	err = s.bounded(ctx, func(ctx context.Context) error {
		rows, _ := s.pool.Query(ctx, sql+" ORDER BY key", args...)
		hits, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (h hit, err error) {
			var key, value, owner []byte
			err = row.Scan(&key, &value, &owner, &h.revision, &h.data)
			h.Entry = records.Entry{Index: r.Index, Key: records.Key(key), Value: records.Key(value), Owner: records.Key(owner)}
			return h, err
		})
		return err
	})
	return hits, err
}
