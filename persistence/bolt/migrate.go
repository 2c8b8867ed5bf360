package bolt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
)

// migration is one change to the file's layout.
type migration struct {
	// buckets are new, and start empty.
	buckets []bucket
	// indexes are built afresh from the records. Name one again whenever a stored record's entries in it change.
	indexes []bucket
}

// migrations is only ever added to. A file counts those that it has been through, and a bot that knows
// fewer refuses it, so a new entry needs no new format.
var migrations = []migration{
	{buckets: []bucket{metaBucket, matchBucket, playerBucket, profileBucket, serverBucket}, indexes: []bucket{seatIndex, dueIndex, rankIndex}},
	{}, // format 2: records gain fields that an older bot would drop
}

func bucketsOf(list []migration) (all []bucket) {
	for _, m := range list {
		all = append(all, m.buckets...)
	}
	return all
}

func indexesOf(list []migration) (all []bucket) {
	for _, m := range list {
		all = append(all, m.indexes...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// version is how far a file has come.
type version struct{ format, migrations int }

func latest() version { return version{persistence.Format, len(migrations)} }

// readVersion refuses a file that is foreign or newer, or lacks a bucket that its version has.
func readVersion(tx *bbolt.Tx) (v version, err error) {
	meta := metaBucket.in(tx)
	if meta == nil {
		return v, errForeign
	}
	if v.format, err = strconv.Atoi(string(meta.Get(formatKey))); v.format == 1 {
		v.migrations = 1 // it kept no count
	} else if err == nil {
		v.migrations, err = strconv.Atoi(string(meta.Get(migrationsKey)))
	}
	switch {
	case v.format > persistence.Format:
		return v, fmt.Errorf("%w (format %d; this one reads up to %d)", errNewer, v.format, persistence.Format)
	case err != nil || v.format < 1 || v.migrations < 1:
		return v, errBadPage
	case v.migrations > len(migrations):
		return v, fmt.Errorf("%w (migration %d; this one knows %d)", errNewer, v.migrations, len(migrations))
	}
	done := migrations[:v.migrations]
	if slices.ContainsFunc(append(bucketsOf(done), indexesOf(done)...), func(b bucket) bool { return b.in(tx) == nil }) {
		return v, errBadPage
	}
	return v, nil
}

// upgrade takes a snapshot of an older file, and then migrates it in one transaction, so a kill leaves
// it wholly old or wholly new.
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
	now = now.UTC().Truncate(time.Second)
	shelf := newShelf(backups, s.db.Path()).before(min(from.migrations+1, len(migrations)))
	// It is not verified, since damage that the older bot lived with must not keep this one from starting.
	if err := s.snapshot(context.Background(), shelf, now, func(string) error { return nil }); err != nil {
		return fmt.Errorf("was not upgraded, as no snapshot could be taken first in %s (%w): "+
			"make room there, or set MANCALA_BACKUP_DIR to a folder that can be written", backups, cause(err))
	}
	s.beforeUpgrade = shelf.path(now)
	_ = shelf.removeUpTo(now.Add(-time.Second)) // or a bot that keeps failing here would fill the disk

	switch err := guarded(s.db.Update, func(tx *bbolt.Tx) error { return migrate(tx, from.migrations) }); {
	case errors.Is(err, errBadPage):
		return advise(err)
	case err != nil:
		return fmt.Errorf("was not upgraded (%w): make room on its disk and start again", cause(err))
	}
	return nil
}

// migrate applies the migrations that follow those done.
func migrate(tx *bbolt.Tx, done int) error {
	for _, b := range bucketsOf(migrations[done:]) {
		if _, err := tx.CreateBucket(b.bytes()); err != nil {
			return err
		}
	}
	if err := buildIndexes(tx, indexesOf(migrations[done:])); err != nil {
		return err
	}
	meta, to := metaBucket.in(tx), latest()
	return errors.Join(
		meta.Put(formatKey, []byte(strconv.Itoa(to.format))),
		meta.Put(migrationsKey, []byte(strconv.Itoa(to.migrations))),
	)
}

// buildIndexes passes over damaged records, as every list does.
func buildIndexes(tx *bbolt.Tx, indexes []bucket) error {
	if len(indexes) == 0 {
		return nil
	}
	rows := map[bucket][]pair{}
	v := &survey{tx: tx, done: migrations, emit: func(persistence.Record, error) bool { return true }}
	v.onEntries = func(_ bucket, _ key, entries []entry) {
		for _, e := range entries {
			if slices.Contains(indexes, e.index) {
				rows[e.index] = append(rows[e.index], pair{e.key, e.value})
			}
		}
	}
	v.records()
	for _, index := range indexes {
		if index.in(tx) != nil {
			if err := tx.DeleteBucket(index.bytes()); err != nil {
				return err
			}
		}
		b, err := tx.CreateBucket(index.bytes())
		if err != nil {
			return err
		}
		b.FillPercent = loadFill
		// Until the commit the bucket is one node, and a key out of order would shift all that follow it.
		slices.SortFunc(rows[index], func(a, b pair) int { return cmp.Compare(a.key, b.key) })
		for _, row := range rows[index] {
			if err := b.Put([]byte(row.key), []byte(row.value)); err != nil {
				return err
			}
		}
	}
	return nil
}
