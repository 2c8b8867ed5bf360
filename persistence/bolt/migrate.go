package bolt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// migrations lists the buckets of records that each change to the layout adds, and is only ever added to.
// A file counts those that it has been through, and a bot that knows fewer refuses it, so a new entry
// needs no new format. An index needs no entry.
var migrations = [][]bucket{
	{metaBucket, "matches", "players", "profiles", "servers"},
	{"lease"}, // format 2
	{"scores"},
	{"tournaments"},
	{}, // format 3
}

// version is how far a file has come.
type version struct {
	format, migrations int
	indexes            string // as records.Versions was when they were built
}

func latest() version { return version{persistence.Format, len(migrations), records.Versions()} }

// readVersion refuses a file that is foreign or newer, or lacks a bucket that its version has.
func readVersion(tx *bbolt.Tx) (version, error) {
	meta := metaBucket.in(tx)
	if meta == nil {
		return version{}, errForeign
	}
	return parseVersion(meta.Get, func(b bucket) bool { return b.in(tx) != nil })
}

func parseVersion(get func(key []byte) []byte, has func(bucket) bool) (v version, err error) {
	if v.format, err = strconv.Atoi(string(get(formatKey))); v.format == 1 {
		v.migrations = 1 // it kept no count
	} else if err == nil {
		v.migrations, err = strconv.Atoi(string(get(migrationsKey)))
	}
	switch {
	case v.format > persistence.Format:
		return v, fmt.Errorf("%w (format %d; this one reads up to %d)", errNewer, v.format, persistence.Format)
	case err != nil || v.format < 1 || v.migrations < 1:
		return v, errBadPage
	case v.migrations > len(migrations):
		return v, fmt.Errorf("%w (migration %d; this one knows %d)", errNewer, v.migrations, len(migrations))
	}
	v.indexes = string(get(indexesKey))
	needed := slices.Concat(migrations[:v.migrations]...)
	for _, kind := range records.Kinds {
		built, _ := kind.Built(v.indexes)
		for _, index := range built {
			needed = append(needed, bucket(index.Name))
		}
	}
	if slices.ContainsFunc(needed, func(b bucket) bool { return !has(b) }) {
		return v, errBadPage
	}
	return v, nil
}

// upgrade takes a snapshot of an older file, and then migrates it in one transaction, so a kill leaves
// it wholly old or wholly new. Indexes alone are rebuilt with no snapshot, as any version can build its own again.
func (s *Store) upgrade(backups string, now time.Time) error {
	var from version
	if err := guarded(s.db.View, func(tx *bbolt.Tx) (err error) {
		from, err = readVersion(tx)
		return err
	}); err != nil {
		return advise(err)
	}
	if from == latest() {
		return nil
	}
	if from.format != persistence.Format || from.migrations != len(migrations) {
		now = now.UTC().Truncate(time.Second)
		shelf := s.shelfIn(backups).before(min(from.migrations+1, len(migrations)))
		// It is not verified, since damage that the older bot lived with must not keep this one from starting.
		if err := s.snapshot(context.Background(), shelf, now, func(string) error { return nil }); err != nil {
			return fmt.Errorf("was not upgraded, as no snapshot could be taken first in %s (%w): "+
				"make room there, or set MANCALA_BACKUP_DIR to a folder that can be written", backups, cause(err))
		}
		s.beforeUpgrade = shelf.path(now)
		_ = shelf.removeUpTo(now.Add(-time.Second)) // or a bot that keeps failing here would fill the disk
	}
	switch err := guarded(s.db.Update, func(tx *bbolt.Tx) error { return migrate(tx, from) }); {
	case errors.Is(err, errBadPage): // perhaps of an index alone, and then a backup would lose games for nothing
		return fmt.Errorf("was not upgraded (%w): run mancalabot export, and import that into a new file", err)
	case err != nil:
		return fmt.Errorf("was not upgraded (%w): make room on its disk and start again", cause(err))
	}
	return nil
}

// migrate applies the migrations that follow those done, and rebuilds the indexes whose version has changed.
func migrate(tx *bbolt.Tx, from version) error {
	for _, b := range slices.Concat(migrations[from.migrations:]...) {
		if _, err := tx.CreateBucket(b.bytes()); err != nil {
			return err
		}
	}
	for _, kind := range records.Kinds {
		if _, outdated := kind.Built(from.indexes); len(outdated) > 0 {
			if err := rebuild(tx, kind, outdated); err != nil {
				return err
			}
		}
	}
	if from == (version{}) {
		if err := stampBirth(tx); err != nil {
			return err
		}
	}
	meta, to := metaBucket.in(tx), latest()
	return errors.Join(
		meta.Put(formatKey, []byte(strconv.Itoa(to.format))),
		meta.Put(migrationsKey, []byte(strconv.Itoa(to.migrations))),
		meta.Put(indexesKey, []byte(to.indexes)),
	)
}

// rebuild passes over damaged records, as every list does.
func rebuild(tx *bbolt.Tx, kind *records.Kind, indexes []*records.Index) error {
	for _, index := range indexes {
		if err := tx.DeleteBucket([]byte(index.Name)); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
			return err
		}
		b, err := tx.CreateBucket([]byte(index.Name))
		if err != nil {
			return err
		}
		b.FillPercent = loadFill
	}
	entries := backlog{}
	source, _ := locate(kind, "")
	c := source.in(tx).Cursor()
	for k, value := c.First(); k != nil; k, value = c.Next() {
		if row, err := decode(kind, k, value); err == nil {
			entries.add(row.EntriesIn(indexes...))
		}
	}
	return entries.write(func(b bucket, k, value []byte) error { return b.in(tx).Put(k, value) })
}

// mendDue enters due work at the times that this version gives it. A damaged page must not keep the bot from starting.
func (s *Store) mendDue() error {
	misplaced, _ := records.Misplaced(context.Background(), backend{s}) // only such a page can fail it
	if len(misplaced) == 0 {
		return nil
	}
	var removed, added []records.Entry
	for old, row := range misplaced {
		removed, added = append(removed, old), append(added, row.EntriesIn(old.Index)...)
	}
	err := guarded(s.db.Update, func(tx *bbolt.Tx) error { return replaceEntries(tx, removed, added) })
	if err != nil && !errors.Is(err, errBadPage) {
		return fmt.Errorf("cannot be written (%w): make room on its disk and start again", cause(err))
	}
	return nil
}
