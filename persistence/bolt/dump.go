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
