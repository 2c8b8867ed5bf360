package records

import (
	"context"
	"slices"
	"time"
)

// dueIndex lists the records that have work, by its time. Those times follow from constants that can
// change with no thought of storage: see Misplaced and listDue. Raise its version only to give work to
// stored records that had none, such as finished games, which no start reads otherwise.
func dueIndex[R any](name string, key func(*R) Key, at func(R) time.Time) index[R] {
	return index[R]{&Index{Name: name, Version: 1, due: true}, func(r *R, add func(key, value Key)) {
		if t := at(*r); !t.IsZero() {
			add(KeyOf(millis(t))+key(r), "")
		}
	}}
}

// listDue goes by each record's own time, so it also finds one that a replica with other constants has entered.
func (k *kind[R]) listDue(ctx context.Context, b Backend, i index[R], until time.Time, limit int) (due []R, err error) {
	var listed []Key
	last := millis(until)
	err = b.Scan(ctx, Range{Index: i.Index, To: KeyOf(last + 1), Rows: true, Expect: limit}, func(e Entry, load func() *Row) bool {
		if len(due) >= limit {
			return false
		}
		row := load()
		if row != nil && !slices.Contains(listed, e.Owner) &&
			slices.ContainsFunc(row.Entries, func(own Entry) bool { return own.Index == i.Index && own.Key.Number(0) <= last }) {
			due, listed = append(due, *k.in(&row.Record)), append(listed, e.Owner)
		}
		return len(due) < limit
	})
	return due, err
}

// Misplaced returns the entries for due work that their sound records no longer call for, with those
// records. A backend mends them at each start. It reads only the records that have work.
func Misplaced(ctx context.Context, b Backend) (map[Entry]*Row, error) {
	found := map[Entry]*Row{}
	for _, k := range Kinds {
		for _, i := range k.Indexes {
			if !i.due {
				continue
			}
			err := b.Scan(ctx, Range{Index: i, Rows: true, Expect: MaxBatch}, func(e Entry, load func() *Row) bool {
				if row := load(); row != nil && !row.Has(e) {
					found[e] = row
				}
				return true
			})
			if err != nil {
				return found, err
			}
		}
	}
	return found, nil
}
