package bolt

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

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
