package bolt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

const (
	// loadBatch is the number of keys in one transaction of a load.
	loadBatch = 5000
	// loadFill leaves a little room in each page, where bbolt would leave half.
	loadFill = 0.9
)

// Load implements [persistence.Store]. It builds a new file beside the store's, and then puts it in that one's place.
func (s *Store) Load(ctx context.Context, records persistence.Stream) error {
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
	if err := build(ctx, draft, records); err != nil {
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

	seats map[seat]bool
	// entries are written last and in order. As they come, each batch would rewrite most of an index.
	entries map[bucket][]pair
}

type seat struct {
	guild   match.GuildID
	channel match.ChannelID
	user    match.UserID
}

type pair struct {
	key   key
	value string
}

func build(ctx context.Context, path string, records persistence.Stream) (err error) {
	l := &loader{seats: map[seat]bool{}, entries: map[bucket][]pair{}}
	if l.db, err = open(path, &bbolt.Options{NoSync: true, NoGrowSync: true, InitialMmapSize: mmapSize(0)}); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, l.db.Close()) }()
	if l.tx, err = l.db.Begin(true); err != nil {
		return err
	}
	defer func() { _ = l.tx.Rollback() }()
	if err := migrate(l.tx, 0); err != nil {
		return err
	}
	index := 0
	for r, err := range records {
		if err != nil {
			return err
		}
		w, err := l.admit(r)
		if err != nil {
			return persistence.RecordError{Index: index, Err: err}
		}
		if err := l.put(ctx, w.bucket, w.key, w.value); err != nil {
			return err
		}
		for _, e := range w.entries {
			l.entries[e.index] = append(l.entries[e.index], pair{e.key, e.value})
		}
		index++
	}
	return l.finish(ctx)
}

// admit encodes a record, if it fits with those before it.
func (l *loader) admit(r persistence.Record) (w write, err error) {
	switch err = r.Validate(); {
	case err != nil:
	case r.Uptime != nil:
		w, err = uptime.restore(*r.Uptime)
	case r.Server != nil:
		w, err = servers.restore(*r.Server)
	case r.Profile != nil:
		w, err = profiles.restore(*r.Profile)
	case r.Player != nil:
		w, err = players.restore(*r.Player)
	default:
		w, err = matches.restore(*r.Match)
	}
	if err != nil {
		return w, err
	}
	if w.bucket.in(l.tx).Get([]byte(w.key)) != nil {
		return w, persistence.ErrDuplicate
	}
	if m := r.Match; m != nil && m.Stage == match.Playing {
		for _, user := range m.People() {
			s := seat{m.Guild, m.Channel, user}
			if l.seats[s] {
				return w, persistence.SeatTakenError{User: user}
			}
			l.seats[s] = true
		}
	}
	return w, nil
}

// restore is put for a record that keeps its revision.
func (t table[R]) restore(r R) (write, error) {
	*t.revision(&r)--
	return t.put(r)
}

func (l *loader) put(ctx context.Context, name bucket, k key, value []byte) error {
	b := name.in(l.tx)
	b.FillPercent = loadFill
	if err := cmp.Or(ctx.Err(), b.Put([]byte(k), value)); err != nil {
		return err
	}
	if l.pending++; l.pending%loadBatch != 0 {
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

func (l *loader) finish(ctx context.Context) error {
	for _, index := range indexesOf(migrations) {
		slices.SortFunc(l.entries[index], func(a, b pair) int { return cmp.Compare(a.key, b.key) })
		for _, e := range l.entries[index] {
			if err := l.put(ctx, index, e.key, []byte(e.value)); err != nil {
				return err
			}
		}
	}
	if err := l.tx.Commit(); err != nil {
		return err
	}
	return l.db.Sync()
}
