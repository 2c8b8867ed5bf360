package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

const (
	selectVersions = "SELECT versions FROM index_versions"
	// longStep bounds a step that passes over a whole index.
	longStep = 10 * time.Minute
)

func (s *Store) patient() *Store { return &Store{pool: s.pool, timeout: longStep} }

// rebuildIndexes builds those whose version has changed, in one transaction, so a kill changes nothing.
// Its locks hold up the commits of running replicas, and once it is done mancalabot_expect_indexes refuses them.
func (s *Store) rebuildIndexes(ctx context.Context) error {
	var versions string
	err := s.bounded(ctx, func(ctx context.Context) error { return s.pool.QueryRow(ctx, selectVersions).Scan(&versions) })
	if err != nil || versions == records.Versions() {
		return err
	}
	patient := s.patient()
	return patient.transact(ctx, pgx.TxOptions{}, func(tx pgx.Tx) error {
		setUp := "SET LOCAL statement_timeout = 0"
		for _, kind := range records.Kinds {
			setUp += "; LOCK " + kind.Name + " IN EXCLUSIVE MODE"
		}
		err := patient.exec(ctx, tx, setUp)
		for _, kind := range records.Kinds {
			if _, outdated := kind.Built(versions); err == nil && len(outdated) > 0 {
				err = patient.rebuild(ctx, tx, kind, outdated)
			}
		}
		if err != nil {
			return err
		}
		return patient.exec(ctx, tx, "UPDATE index_versions SET versions = $1", records.Versions())
	})
}

// rebuild passes over damaged records, as every list does.
func (s *Store) rebuild(ctx context.Context, tx pgx.Tx, kind *records.Kind, indexes []*records.Index) error {
	for _, index := range indexes {
		if err := s.exec(ctx, tx, "DELETE FROM index_entries WHERE name = $1", index.Name); err != nil {
			return err
		}
	}
	return s.walk(ctx, tx, kind, false, func(batch []surveyed) error {
		var entries []records.Entry
		for _, found := range batch {
			if row, err := found.decode(found.key, kind.Decode); err == nil {
				entries = append(entries, row.EntriesIn(indexes...)...)
			}
		}
		return s.exec(ctx, tx, addEntries, entryArgs(entries)...)
	})
}

// mendDue saves each record whose due time is entered wrongly as it is, which enters it afresh.
func (s *Store) mendDue(ctx context.Context) error {
	misplaced, err := records.Misplaced(ctx, backend{s})
	if err != nil {
		return err
	}
	for _, row := range misplaced {
		// After a conflict, another replica has saved it.
		if err := s.commit(ctx, []records.Write{{Kind: row.Kind, Key: row.Key, Read: row.Revision, Row: row}}); err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
	return nil
}
