package bolt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// Dump implements [persistence.Store]. A damaged page of a bucket costs what is on it.
func (s *Store) Dump(ctx context.Context) persistence.Stream {
	return s.survey(ctx, func(v *survey) {
		v.audit(pageFault.costsRecords)
		for _, kind := range records.Kinds {
			v.rows(kind, func(row *records.Row) { v.yield(row.Record, nil) })
		}
	})
}

// survey is one pass over the whole file, as of one commit.
type survey struct {
	*image
	tx      *bbolt.Tx // keeps the image's pages from being reused, and may be read only if trusted
	trusted bool
	at      version
	emit    func(persistence.Record, error) bool
	ended   bool // by the consumer, or by its context
}

func (s *Store) survey(ctx context.Context, run func(*survey)) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		v, err := s.beginSurvey()
		if err != nil {
			yield(persistence.Record{}, err)
			return
		}
		defer v.close()
		defer func() { _ = v.tx.Rollback() }()
		v.emit = func(r persistence.Record, err error) bool {
			if ctx.Err() != nil {
				yield(persistence.Record{}, ctx.Err())
				return false
			}
			return yield(r, err)
		}
		run(v)
	}
}

// beginSurvey holds commits up for a moment, so that the transaction and the image are of the same one.
func (s *Store) beginSurvey() (v *survey, err error) {
	if !s.db.IsReadOnly() {
		pause, err := s.db.Begin(true)
		if err != nil {
			return nil, err
		}
		defer func() { _ = pause.Rollback() }()
	}
	v = new(survey)
	if v.tx, err = s.db.Begin(false); err != nil {
		return nil, err
	}
	if v.image, err = readImage(s.db); err != nil {
		_ = v.tx.Rollback()
		return nil, err
	}
	return v, nil
}

func (v *survey) yield(r persistence.Record, err error) { v.ended = v.ended || !v.emit(r, err) }

// fault is damage other than a record's own.
type fault struct{ error }

func (f fault) Unwrap() []error { return []error{f.error, persistence.ErrDamaged} }

// report yields any damage that err describes.
func (v *survey) report(err error) {
	if err != nil {
		v.yield(persistence.Record{}, fault{err})
	}
}

// audit reports damage to the file as a whole, and the damaged pages that matter.
func (v *survey) audit(matters func(pageFault) bool) {
	if v.RolledBack {
		v.report(errRolledBack)
	}
	if v.Short {
		v.report(fmt.Errorf("the file is cut short: %w", errBadPage))
	}
	faults := v.Audit()
	if !v.allBuckets {
		v.findBuckets()
	}
	var err error
	if v.at, err = v.version(); err != nil {
		v.report(fmt.Errorf("its format is unknown, or a whole kind of record or an index is lost: %w", err))
	}
	v.trusted = err == nil && !v.Short && len(faults) == 0
	for _, f := range faults {
		if matters(pageFault{f}) {
			v.report(pageFault{f})
		}
	}
}

// rows visits the sound records of a kind, and reports the others. An older file may lack the kind. A damaged
// branch can lead to outdated copies, so it also leaves out whatever an import would refuse.
func (v *survey) rows(kind *records.Kind, visit func(*records.Row)) {
	b, _ := locate(kind, "")
	var last records.Key
	taken := map[records.Entry]bool{}
	v.walk(b, func(k, value []byte) {
		if b == metaBucket && isVersionKey(k) {
			return
		}
		row, err := decode(kind, k, bytes.Clone(value))
		if err != nil {
			v.report(err)
		} else if row.Key <= last {
			v.report(kind.Damaged(row.Key, errors.New("it is repeated or out of place")))
		} else if err := take(taken, row); err != nil {
			v.report(kind.Damaged(row.Key, err))
		} else {
			last = row.Key
			visit(row)
		}
	})
}

// take notes a row's places in unique indexes, unless another row has one of them.
func take(taken map[records.Entry]bool, row *records.Row) error {
	for _, e := range row.Entries {
		if e.Index.Taken != nil && taken[records.Entry{Index: e.Index, Key: e.Key}] {
			return e.Index.Taken(e.Key)
		}
	}
	for _, e := range row.Entries {
		if e.Index.Taken != nil {
			taken[records.Entry{Index: e.Index, Key: e.Key}] = true
		}
	}
	return nil
}

// decode reads a record that was found under a key of its bucket.
func decode(kind *records.Kind, k, value []byte) (*records.Row, error) {
	key := records.Key(k)
	if kind.Name == uptimeName && key == uptimeName {
		key = records.KeyOf(0)
	}
	data, err := unseal(kind, key, value)
	if err != nil {
		return nil, err
	}
	return kind.Decode(key, data)
}

// walk visits what can be read of a bucket. The bytes are valid only during the call.
func (v *survey) walk(b bucket, visit func(k, value []byte)) {
	if v.has(b) && !v.ended {
		v.Salvage(v.buckets[b], func(k, value []byte) bool {
			visit(k, value)
			return !v.ended
		})
	}
}

// safely is guarded for one step of a transaction.
func safely(step func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverBadPage(&err)
	step()
	return nil
}

// Check implements [persistence.Store]. It holds the indexes to the records only if every page is sound.
func (s *Store) Check(ctx context.Context) persistence.Stream {
	return s.survey(ctx, func(v *survey) {
		if v.Blemished {
			v.report(errBlemished)
		}
		v.audit(func(pageFault) bool { return true })
		for _, kind := range records.Kinds {
			var indexes []*records.Index
			if v.trusted {
				indexes, _ = kind.Built(v.at.indexes) // the next start rebuilds the others
			}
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
	if accounted == 0 {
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
