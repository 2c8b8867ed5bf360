package postgres

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

const (
	versionTable = "mancalabot_migrations"
	// migrationLock is the advisory lock under which one bot migrates while others wait. It spells "mancala".
	migrationLock    int64 = 0x6d616e63616c61
	migrationTimeout       = time.Minute
)

//go:embed migrations/*.sql
var migrations embed.FS

// latest is the number of the last migration.
func latest() int {
	files, _ := migrations.ReadDir("migrations") // embedded, so it cannot fail
	return len(files)
}

// migrate leaves its lock to end with the connection. It does not use goose's, since the
// database must be judged under the lock too, and before goose has written to it.
func migrate(ctx context.Context, conn *pgx.Conn) (int, error) {
	if err := lock(ctx, conn); err != nil {
		return 0, fmt.Errorf("waiting for another bot to set up the database: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, migrationTimeout)
	defer cancel()
	if done, err := inspect(ctx, conn); err != nil || done == latest() {
		return done, err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return 0, err
	}
	db := stdlib.OpenDB(*conn.Config())
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName(versionTable))
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err != nil {
		return 0, fmt.Errorf("creating or upgrading the bot's tables in PostgreSQL, as the database's owner can: %w", err)
	}
	return latest(), nil
}

// lock waits for as long as another bot may take to rebuild the indexes.
func lock(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, longStep)
	defer cancel()
	_, err := conn.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock)
	return err
}

// requireTables accepts an older database, as no migration changes a table of records.
func requireTables(ctx context.Context, conn *pgx.Conn) (int, error) {
	done, err := inspect(ctx, conn)
	if err == nil && done == 0 {
		err = errors.New("the PostgreSQL database lacks the bot's tables: check its name, or run the bot on it first")
	}
	return done, err
}

// findTables lists the tables that have a name which the bot, or one of its migrations, uses.
func findTables(ctx context.Context, conn *pgx.Conn) (found []string, err error) {
	names := []string{versionTable, "index_entries", "index_versions", "seats", "appointments", "ranks"}
	for _, kind := range records.Kinds {
		names = append(names, kind.Name)
	}
	err = conn.QueryRow(ctx, `SELECT ARRAY(SELECT relname::text FROM pg_class
		WHERE relname = ANY($1) AND pg_table_is_visible(oid) ORDER BY 1)`, names).Scan(&found)
	return found, err
}

// inspect returns the database's last migration, 0 if it is new, and refuses one that is not this version's to use.
func inspect(ctx context.Context, conn *pgx.Conn) (done int, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	found, err := findTables(ctx, conn)
	if err == nil && slices.Contains(found, versionTable) {
		err = conn.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&done)
	}
	found = slices.DeleteFunc(found, func(name string) bool { return name == versionTable })
	switch {
	case err != nil:
		return 0, fmt.Errorf("reading the PostgreSQL database's format: %w", err)
	case done > latest():
		return 0, fmt.Errorf("the PostgreSQL database was written by a newer mancalabot (migration %d; this one knows %d): upgrade mancalabot", done, latest())
	case done == 0 && len(found) > 0:
		return 0, fmt.Errorf("the PostgreSQL database has tables that are not the bot's (%s): give the bot a database of its own", strings.Join(found, ", "))
	}
	return done, nil
}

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
		setUp := []string{"SET LOCAL statement_timeout = 0"}
		for _, kind := range records.Kinds {
			setUp = append(setUp, "LOCK "+kind.Name+" IN EXCLUSIVE MODE")
		}
		err := patient.exec(ctx, tx, strings.Join(setUp, "; "))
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
