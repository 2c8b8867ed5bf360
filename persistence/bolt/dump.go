package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// maxBadPages ends a walk through a bucket that is little but damage.
const maxBadPages = 1000

// Dump implements [persistence.Store].
func (s *Store) Dump(ctx context.Context) persistence.Stream {
	return s.survey(ctx, false, func(v *survey) {
		for _, kind := range records.Kinds {
			v.rows(kind, func(row *records.Row) { v.yield(row.Record, nil) })
		}
	})
}

// survey is one pass over the whole file.
type survey struct {
	tx *bbolt.Tx
	version
	emit  func(persistence.Record, error) bool
	ended bool // by the consumer, or by its context

	badPages int
}

func (s *Store) survey(ctx context.Context, exclusive bool, run func(*survey)) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		tx, err := s.db.Begin(exclusive)
		if err != nil {
			yield(persistence.Record{}, err)
			return
		}
		defer func() { _ = tx.Rollback() }()
		var at version
		if panicked := safely(func() { at, err = readVersion(tx) }); panicked != nil || err != nil {
			yield(persistence.Record{}, cmp.Or(panicked, err))
			return
		}
		run(&survey{tx: tx, version: at, emit: func(r persistence.Record, err error) bool {
			if ctx.Err() != nil {
				yield(persistence.Record{}, ctx.Err())
				return false
			}
			return yield(r, err)
		}})
	}
}

func (v *survey) yield(r persistence.Record, err error) { v.ended = v.ended || !v.emit(r, err) }

// fault is damage other than a record's own.
type fault struct{ error }

func (f fault) Unwrap() []error { return []error{f.error, persistence.ErrDamaged} }

// report yields any damage that err describes.
func (v *survey) report(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, errBadPage) {
		v.badPages++
	}
	v.yield(persistence.Record{}, fault{err})
}

// rows visits the sound records of a kind, and reports the others. An older file may lack the kind.
func (v *survey) rows(kind *records.Kind, visit func(*records.Row)) {
	b, _ := locate(kind, "")
	if slices.Contains(slices.Concat(migrations[v.migrations:]...), b) {
		return
	}
	v.walk(b, func(k, value []byte) {
		key := records.Key(k)
		if b == metaBucket {
			switch string(k) {
			case string(formatKey), string(migrationsKey), string(indexesKey):
				return
			case uptimeName:
				key = records.KeyOf(0)
			}
		}
		var row *records.Row
		data, err := unseal(kind, key, value)
		if err == nil {
			row, err = kind.Decode(key, data)
		}
		if v.report(err); err == nil {
			visit(row)
		}
	})
}

// walk visits a copy of each key and value in a bucket. A cursor that has failed on a page moves on to
// the next, so a damaged page costs only what is on it.
func (v *survey) walk(b bucket, visit func(k, value []byte)) {
	var c *bbolt.Cursor
	for failures := 0; !v.ended; {
		var k, value []byte
		err := safely(func() {
			if c == nil {
				c = b.in(v.tx).Cursor()
				k, value = c.First()
			} else {
				k, value = c.Next()
			}
			if int64(len(k)+len(value)) > v.tx.Size() {
				panic("a value is longer than the file")
			}
			k, value = bytes.Clone(k), bytes.Clone(value)
		})
		switch {
		case err == nil && k == nil:
			return
		case err == nil:
			visit(k, value)
		case failures == maxBadPages:
			v.report(fmt.Errorf("the rest of %s is lost: %w", b, err))
			return
		default:
			failures++
			v.report(fmt.Errorf("part of %s is lost: %w", b, err))
		}
	}
}

// safely is guarded for one step of a transaction.
func safely(step func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverBadPage(&err)
	step()
	return nil
}

// Check implements [persistence.Store]. Commits wait for it, as bbolt cannot check its pages while they change.
func (s *Store) Check(ctx context.Context) persistence.Stream {
	return s.survey(ctx, !s.db.IsReadOnly(), func(v *survey) {
		for _, kind := range records.Kinds {
			indexes, _ := kind.Built(v.indexes) // the next start rebuilds the others
			accounted := map[*records.Index]int{}
			v.rows(kind, func(row *records.Row) {
				for _, e := range row.EntriesIn(indexes...) {
					if v.findEntry(e) {
						accounted[e.Index]++
					}
				}
				v.yield(row.Record, nil)
			})
			for _, index := range indexes {
				v.findStrays(index, accounted[index])
			}
		}
		// bbolt checks in a goroutine of its own, where a memory fault would end the process.
		if !v.ended && v.badPages == 0 {
			for err := range v.tx.Check() {
				v.report(fmt.Errorf("%w: %w", errBadPage, err))
			}
		}
	})
}

// findEntry reports an entry that its index lacks or has wrong, and returns whether its key is there.
func (v *survey) findEntry(e records.Entry) (found bool) {
	var same bool
	err := safely(func() {
		at, value := bucket(e.Index.Name).in(v.tx).Cursor().Seek([]byte(e.Key))
		found, same = records.Key(at) == e.Key, bytes.Equal(value, entryValue(e))
	})
	if err == nil && (!found || !same) {
		err = e.Index.Wrong(e.Owner)
	}
	v.report(err)
	return found
}

// findStrays reports the entries that lead to no record, or to a sound one that does not call for them.
// It looks for them only if there are more keys than the records account for.
func (v *survey) findStrays(index *records.Index, accounted int) {
	v.walk(bucket(index.Name), func(_, _ []byte) { accounted-- })
	if accounted == 0 || v.badPages > 0 {
		return
	}
	v.walk(bucket(index.Name), func(k, value []byte) {
		e, stray := readEntry(index, k, value), false
		v.report(safely(func() {
			row, err := get(v.tx, index.Kind, e.Owner)
			stray = errors.Is(err, persistence.ErrNotFound) || err == nil && !hasKey(row.Entries, e)
		}))
		if stray {
			v.report(index.Stray(e.Key))
		}
	})
}
