package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
			r.From = h.Key + "\x00"
			if !visit(h.Entry, h.load) {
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
	if r.Rows { // the LIMIT keeps each a lookup by key, whatever the planner expects
		kind := r.Index.Kind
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

// A kind's table has a bigint column for each number in its key, then revision and record.
func columns(kind *records.Kind) []string {
	return slices.Concat(kind.Columns, []string{"revision", "record"})
}

var entryColumns = []string{"name", "key", "value", "kind", "owner"}

// keyColumns joins what format makes of each column in a key, given its name and its number from 1.
func keyColumns(kind *records.Kind, format, separator string) string {
	parts := make([]string, len(kind.Columns))
	for i, column := range kind.Columns {
		parts[i] = fmt.Sprintf(format, column, i+1)
	}
	return strings.Join(parts, separator)
}

// hasKey is the condition that a record's key is the first parameters, which are keyArgs.
func hasKey(kind *records.Kind) string { return keyColumns(kind, "%s = $%d", " AND ") }

func keyArgs(key records.Key, more ...any) (args []any) {
	for i := range len(key) / 8 {
		args = append(args, int64(key.Number(i)))
	}
	return append(args, more...)
}

// keyBytes is the expression for the key of the record r.
func keyBytes(kind *records.Kind) string { return keyColumns(kind, "int8send(r.%[1]s)", " || ") }

// ownsEntry is the condition that r is the record of the entry e, in a form that the table's own index serves.
func ownsEntry(kind *records.Kind) string {
	return keyColumns(kind, "r.%s = ('x' || encode(substr(e.owner, 8 * %d - 7, 8), 'hex'))::bit(64)::bigint", " AND ")
}

// givenEntries is a table of the entries in the parameters that entryArgs returns.
const givenEntries = "unnest($1::text[], $2::bytea[], $3::bytea[], $4::text[], $5::bytea[])"

func entryArgs(entries []records.Entry, more ...any) []any {
	var (
		names, kinds         []string
		keys, values, owners [][]byte
	)
	for _, e := range entries {
		names, kinds = append(names, e.Index.Name), append(kinds, e.Index.Kind.Name)
		keys, values, owners = append(keys, []byte(e.Key)), append(values, []byte(e.Value)), append(owners, []byte(e.Owner))
	}
	return append([]any{names, keys, values, kinds, owners}, more...)
}

// stored is a row of a kind's table. Its data is nil if there is none.
type stored struct {
	revision int64
	data     []byte
}

// decode fails only with ErrDamaged.
func (s stored) decode(key records.Key, decode func(records.Key, []byte) (*records.Row, error)) (*records.Row, error) {
	row, err := decode(key, s.data)
	if err == nil && int64(row.Revision) != s.revision {
		return nil, row.Kind.Damaged(key, errors.New("it is stored under another revision"))
	}
	return row, err
}
