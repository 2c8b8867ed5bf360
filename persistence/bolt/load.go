package bolt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

const (
	// loadBatch is the number of keys in one transaction of a load.
	loadBatch = 5000
	// loadFill leaves a little room in each page, where bbolt would leave half.
	loadFill = 0.9
)

// Load implements [persistence.Store]. It builds a new file beside the store's, and then puts it in that one's place.
func (s *Store) Load(ctx context.Context, stream persistence.Stream) error {
	if s.db.IsReadOnly() {
		return bolterrors.ErrDatabaseReadOnly
	}
	for _, err := range s.Dump(ctx) {
		if err != nil && !errors.Is(err, persistence.ErrDamaged) {
			return err
		}
		return persistence.ErrNotEmpty
	}
	path, err := filepath.EvalSymlinks(s.db.Path())
	if err != nil {
		return err
	}
	// The store's lock covers this name too, so a file that has it was left by a kill.
	draft := path + ".importing"
	_ = os.Remove(draft)
	defer os.Remove(draft)
	if err := build(ctx, draft, stream); err != nil {
		return err
	}
	return s.replace(path, draft)
}

// replace holds the lock until the new file has the name, except on Windows, which cannot replace an open file.
func (s *Store) replace(path, draft string) error {
	if runtime.GOOS == "windows" {
		if err := s.Close(); err != nil {
			return err
		}
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	syncDir(filepath.Dir(path))
	_ = s.Close() // nothing in the old file matters
	next, err := Open(path)
	if err != nil {
		return fmt.Errorf("every record was stored, but then %w", err)
	}
	s.db, s.writer = next.db, next.writer
	return nil
}

// loader writes a file that nothing else knows of.
type loader struct {
	db      *bbolt.DB
	tx      *bbolt.Tx
	pending int
}

func build(ctx context.Context, path string, stream persistence.Stream) (err error) {
	l := new(loader)
	if l.db, err = open(path, &bbolt.Options{NoSync: true, NoGrowSync: true, InitialMmapSize: mmapSize(0)}); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, l.db.Close()) }()
	if l.tx, err = l.db.Begin(true); err != nil {
		return err
	}
	defer func() { _ = l.tx.Rollback() }()
	if err := migrate(l.tx, version{}); err != nil {
		return err
	}
	entries := backlog{}
	err = records.Restore(stream, func(row *records.Row) error {
		entries.add(row.Entries)
		b, k := locate(row.Kind, row.Key)
		return l.put(ctx, b, k, seal(row.JSON))
	})
	if err == nil {
		err = entries.write(func(b bucket, k, value []byte) error { return l.put(ctx, b, k, value) })
	}
	if err == nil {
		err = l.tx.Commit()
	}
	if err != nil {
		return err
	}
	return l.db.Sync()
}

func (l *loader) put(ctx context.Context, name bucket, k, value []byte) error {
	b := name.in(l.tx)
	b.FillPercent = loadFill
	if err := cmp.Or(ctx.Err(), b.Put(k, value)); err != nil {
		return err
	}
	l.pending++
	if l.pending%loadBatch != 0 {
		return nil
	}
	if err := l.tx.Commit(); err != nil {
		return err
	}
	tx, err := l.db.Begin(true)
	if err == nil {
		l.tx = tx
	}
	return err
}
