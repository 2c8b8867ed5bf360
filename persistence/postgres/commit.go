package postgres

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"mancalabot/persistence"
)

// write is one record's part in a change.
type write struct {
	table    *table
	key      key
	revision int64  // as read
	data     string // empty to delete
	entries  entries
	decode   func(stored) error
}

func (k kind[R]) remove(r R) (write, error) {
	return write{table: k.table, key: k.keyOf(r), revision: int64(*k.revision(&r)), decode: func(s stored) error {
		_, err := k.decode(s)
		return err
	}}, nil
}

// put is remove with something to store in the record's place.
func (k kind[R]) put(r R) (write, error) {
	w, _ := k.remove(r)
	*k.revision(&r)++
	if err := r.Validate(); err != nil {
		return w, err
	}
	data, err := json.Marshal(r)
	w.data, w.entries = string(data), k.entries(r)
	return w, err
}

func (w write) row() row { return append(w.table.keyRow(w.key), w.revision+1, w.data) }

// Commit implements [persistence.Store]. It takes one round trip, so no lock ever waits on a bot.
func (s *Store) Commit(ctx context.Context, change persistence.Change) error {
	writes, err := prepare(change)
	if err != nil {
		return fmt.Errorf("invalid record: %w", err)
	}
	statements := script(writes)
	var unanswered bool
	err = s.bounded(ctx, func(ctx context.Context) error {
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

// prepare returns the writes in the order in which every commit locks them, so that two do not deadlock.
func prepare(change persistence.Change) (writes []write, err error) {
	put, del := change.Put, change.Delete
	err = errors.Join(
		plan(&writes, matches.put, put.Matches), plan(&writes, matches.remove, del.Matches),
		plan(&writes, players.put, put.Players), plan(&writes, players.remove, del.Players),
		plan(&writes, profiles.put, put.Profiles), plan(&writes, profiles.remove, del.Profiles),
		plan(&writes, servers.put, put.Servers), plan(&writes, servers.remove, del.Servers),
		plan(&writes, uptime.put, put.Uptime), plan(&writes, uptime.remove, del.Uptime),
	)
	order := func(a, b write) int {
		return cmp.Or(cmp.Compare(a.table.name, b.table.name), slices.Compare(a.key[:], b.key[:]))
	}
	slices.SortFunc(writes, order)
	for i := 1; i < len(writes); i++ {
		if w := writes[i]; order(writes[i-1], w) == 0 {
			return nil, fmt.Errorf("%s is given twice", w.table.describe(w.key))
		}
	}
	return writes, err
}

func plan[R record](writes *[]write, prepare func(R) (write, error), records []R) error {
	for _, r := range records {
		w, err := prepare(r)
		if err != nil {
			return err
		}
		*writes = append(*writes, w)
	}
	return nil
}

type statement struct {
	sql  string
	args row
	// makeRoom is for when another row is in the way. It clears that away if it is a damaged
	// record's, so that the commit can be sent again, and otherwise returns the refusal.
	makeRoom func(context.Context, *Store) error
}

// script checks every revision before any seat, and frees every seat before it takes one.
func script(writes []write) []statement {
	var (
		claims, removals, additions []statement
		seats                       []row
	)
	for _, w := range writes {
		claims = append(claims, w.claim())
		if w.data == "" {
			removals = append(removals, statement{sql: "DELETE FROM " + w.table.name + " WHERE " + w.table.hasKey(), args: w.table.keyRow(w.key)})
			continue
		}
		for _, index := range w.table.indexes {
			if w.revision != 0 {
				removals = append(removals, w.prune(index))
			}
			if index == seatIndex {
				seats = append(seats, w.entries[index]...)
				continue
			}
			for _, entry := range w.entries[index] {
				additions = append(additions, index.add(entry))
			}
		}
	}
	slices.SortStableFunc(seats, func(a, b row) int { return cmp.Compare(seatOf(a).user, seatOf(b).user) })
	for _, entry := range seats {
		take := seatIndex.add(entry)
		take.makeRoom = seatOf(entry).vacateDamaged
		additions = append(additions, take)
	}
	return slices.Concat(claims, removals, additions)
}

// claim writes the record's row, and fails unless its revision is still the one that was read.
func (w write) claim() statement {
	t := w.table
	if w.revision == 0 {
		return statement{t.insert(), w.row(), w.dropDamaged}
	}
	n := len(t.key)
	return statement{args: append(w.row(), w.revision), sql: fmt.Sprintf(
		`WITH updated AS (UPDATE %s SET revision = $%d, record = $%d WHERE %s AND revision = $%d RETURNING 1)
		SELECT mancalabot_expect_one(count(*)) FROM updated`, t.name, n+1, n+2, t.hasKey(), n+3)}
}

// prune removes only the entries that the record no longer calls for, so a move leaves its seats alone.
func (w write) prune(index *table) statement {
	s := statement{sql: "DELETE FROM " + index.name + " WHERE " + w.table.hasKey(), args: w.table.keyRow(w.key)}
	var kept strings.Builder
	for _, entry := range w.entries[index] {
		fmt.Fprintf(&kept, " AND %s <> %s", tuple(index.columns()), parameters(len(s.args)+1, len(entry)))
		s.args = append(s.args, entry...)
	}
	s.sql += kept.String()
	return s
}

func (t *table) insert() string {
	return "INSERT INTO " + t.name + " " + tuple(t.columns()) + " VALUES " + parameters(1, len(t.columns()))
}

// add inserts an entry unless prune has kept it.
func (t *table) add(entry row) statement {
	return statement{sql: t.insert() + " ON CONFLICT " + tuple(t.key) + " DO NOTHING", args: entry}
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
func (w write) dropDamaged(ctx context.Context, s *Store) error {
	t := w.table
	found, err := s.fetch(ctx, t, "WHERE "+t.hasKey(), t.keyRow(w.key)...)
	if err != nil || len(found) == 0 {
		return err
	} else if w.decode(found[0]) == nil {
		return persistence.ErrConflict
	}
	_, err = s.pool.Exec(ctx, "DELETE FROM "+t.name+" WHERE "+tuple(t.columns())+" = "+parameters(1, len(t.columns())),
		append(t.keyRow(w.key), found[0].revision, string(found[0].data))...)
	return err
}

// vacateDamaged lets the players of a damaged game start another.
func (st seat) vacateDamaged(ctx context.Context, s *Store) error {
	found, err := s.fetch(ctx, matchTable, `JOIN seats USING (match_id)
		WHERE guild_id = $1 AND channel_id = $2 AND user_id = $3 AND stage = 'playing'`, st.guild, st.channel, st.user)
	if err != nil {
		return err
	} else if len(found) == 0 { // the holder is in the same change, or has only just left
		return st.taken()
	}
	if _, damage := matches.decode(found[0]); damage == nil {
		return st.taken()
	}
	_, err = s.pool.Exec(ctx, `DELETE FROM seats WHERE match_id = (SELECT match_id FROM matches WHERE match_id = $1 AND record = $2 FOR UPDATE)`,
		found[0].key[0], string(found[0].data))
	return err
}
