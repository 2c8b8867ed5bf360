package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// Commit implements [persistence.Store]. It takes one round trip, so no lock ever waits on a bot.
func (s *Store) Commit(ctx context.Context, change persistence.Change) error {
	writes, err := records.Plan(change)
	if err != nil {
		return err
	}
	return s.commit(ctx, writes)
}

func (s *Store) commit(ctx context.Context, writes []records.Write) error {
	statements := script(writes)
	if s.preamble != "" {
		statements = slices.Insert(statements, 0, statement{sql: s.preamble})
	}
	var unanswered bool
	err := s.bounded(ctx, func(ctx context.Context) error {
		for {
			conn, err := s.pool.Acquire(ctx)
			if err != nil {
				return err
			}
			failed, err := send(ctx, conn, statements)
			conn.Release()
			refusal, ok := errors.AsType[*pgconn.PgError](err)
			switch {
			case !ok:
				unanswered = err != nil && !pgconn.SafeToRetry(err)
				return err
			case refusal.Code == serializationFailure || refusal.Code == deadlockDetected:
				return persistence.ErrConflict
			case refusal.Code != uniqueViolation || failed.makeRoom == nil:
				return err
			}
			if err := failed.makeRoom(ctx, s); err != nil {
				return err
			}
		}
	})
	if unanswered {
		return fmt.Errorf("%w: %w", persistence.ErrUnconfirmed, err)
	}
	return err
}

type statement struct {
	sql  string
	args []any
	// makeRoom is for when another row is in the way. It clears that away if it is a damaged
	// record's, so that the commit can be sent again, and otherwise returns the refusal.
	makeRoom func(context.Context, *Store) error
}

const (
	addEntries = "INSERT INTO index_entries SELECT * FROM " + givenEntries + " ON CONFLICT DO NOTHING"
	// takeEntries fails if a key is another record's.
	takeEntries = "INSERT INTO index_entries SELECT * FROM " + givenEntries + ` AS given (name, key, value, kind, owner)
		WHERE NOT EXISTS (SELECT FROM index_entries e WHERE (e.name, e.key, e.owner) = (given.name, given.key, given.owner))`
	// pruneEntries removes only what a record no longer calls for, so a move leaves its seats alone.
	pruneEntries = "DELETE FROM index_entries e WHERE kind = $6 AND owner = $7 AND (name, key, value, kind, owner) NOT IN (SELECT * FROM " + givenEntries + ")"
)

// script checks every revision before any unique key, and frees every such key before it takes one.
func script(writes []records.Write) []statement {
	var (
		claims, changes []statement
		plain, unique   []records.Entry
	)
	for _, w := range writes {
		claims = append(claims, claim(w))
		if w.Row == nil {
			changes = append(changes, statement{sql: "DELETE FROM " + w.Kind.Name + " WHERE " + hasKey(w.Kind), args: keyArgs(w.Key)})
		}
		if len(w.Kind.Indexes) > 0 {
			changes = append(changes, statement{sql: pruneEntries, args: entryArgs(w.Entries(), w.Kind.Name, []byte(w.Key))})
		}
		for _, e := range w.Entries() {
			if e.Index.Taken != nil {
				unique = append(unique, e)
			} else {
				plain = append(plain, e)
			}
		}
	}
	if len(plain) > 0 {
		changes = append(changes, statement{sql: addEntries, args: entryArgs(plain)})
	}
	slices.SortStableFunc(unique, func(a, b records.Entry) int { return cmp.Compare(a.Key, b.Key) })
	for i, e := range unique {
		changes = append(changes, statement{takeEntries, entryArgs(unique[i : i+1]), func(ctx context.Context, s *Store) error { return s.vacate(ctx, e) }})
	}
	// This follows the claims, as they wait for a rebuild to end.
	fence := statement{sql: "SELECT mancalabot_expect_indexes($1)", args: []any{records.Versions()}}
	return slices.Concat(claims, []statement{fence}, changes)
}

// claim writes the record's row, and fails unless its revision is still the one that was read.
// A row that was read and not encoded again keeps its text.
func claim(w records.Write) statement {
	kind, n, revision, data := w.Kind, len(w.Kind.Columns), w.Read, ""
	if w.Row != nil {
		revision, data = w.Row.Revision, string(w.Row.JSON)
	}
	args := keyArgs(w.Key, int64(revision), data)
	if w.Read == 0 {
		sql := fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s, $%d, $%d)", kind.Name, strings.Join(columns(kind), ", "), keyColumns(kind, "$%[2]d", ", "), n+1, n+2)
		return statement{sql, args, func(ctx context.Context, s *Store) error { return s.dropDamaged(ctx, kind, w.Key) }}
	}
	return statement{args: append(args, int64(w.Read)), sql: fmt.Sprintf(
		`WITH updated AS (UPDATE %s SET revision = $%d, record = coalesce(nullif($%d, ''), record) WHERE %s AND revision = $%d RETURNING 1)
		SELECT mancalabot_expect_one(count(*)) FROM updated`, kind.Name, n+1, n+2, hasKey(kind), n+3)}
}

// send runs the statements as one transaction, and on an error returns the one that failed.
func send(ctx context.Context, conn *pgxpool.Conn, statements []statement) (statement, error) {
	var batch pgx.Batch
	for _, st := range statements {
		batch.Queue(st.sql, st.args...)
	}
	results := conn.SendBatch(ctx, &batch)
	for _, st := range statements {
		if _, err := results.Exec(); err != nil {
			_ = results.Close()
			return st, err
		}
	}
	return statement{}, results.Close()
}

// dropDamaged makes way for a new record, since a damaged one reads as blank.
func (s *Store) dropDamaged(ctx context.Context, kind *records.Kind, key records.Key) error {
	found, err := s.fetch(ctx, kind, key)
	if errors.Is(err, persistence.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if _, damage := found.decode(key, kind.Decode); damage == nil {
		return persistence.ErrConflict
	}
	n := len(kind.Columns)
	_, err = s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM %s WHERE %s AND revision = $%d AND record = $%d", kind.Name, hasKey(kind), n+1, n+2),
		keyArgs(key, found.revision, string(found.data))...)
	return err
}

// vacate frees a unique key that no sound record holds, so the players of a damaged game can start another.
func (s *Store) vacate(ctx context.Context, e records.Entry) error {
	hits, err := s.hits(ctx, records.Range{Index: e.Index, From: e.Key, To: e.Key + "\x00", Rows: true}, 1)
	if err != nil {
		return err
	} else if len(hits) == 0 || hits[0].load().Has(hits[0].Entry) { // with none, the holder is in the same change, or has only just left
		return e.Index.Taken(e.Key)
	}
	_, err = s.pool.Exec(ctx, "DELETE FROM index_entries e WHERE (name, key, owner) = ($1, $2, $3) AND $4 = coalesce((SELECT record FROM "+
		e.Index.Kind.Name+" r WHERE "+ownsEntry(e.Index.Kind)+" FOR UPDATE), '')", e.Index.Name, []byte(e.Key), []byte(hits[0].Owner), string(hits[0].data))
	return err
}
