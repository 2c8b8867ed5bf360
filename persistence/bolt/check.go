package bolt

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
)

// Check implements [persistence.Store]. Commits wait for it, as bbolt cannot check its pages while they change.
func (s *Store) Check(ctx context.Context) persistence.Stream {
	return s.survey(ctx, !s.db.IsReadOnly(), func(v *survey) {
		// An older file is not held to an index that its upgrade will build.
		unbuilt := indexesOf(migrations[len(v.done):])
		indexes := slices.DeleteFunc(indexesOf(v.done), func(index bucket) bool { return slices.Contains(unbuilt, index) })
		v.accounted, v.onEntries = map[bucket]int{}, func(b bucket, k key, entries []entry) {
			v.findEntries(b, k, slices.DeleteFunc(entries, func(e entry) bool { return slices.Contains(unbuilt, e.index) }))
		}
		v.records()
		for _, index := range indexes {
			v.findStrays(index)
		}
		// bbolt checks in a goroutine of its own, where a memory fault would end the process.
		if !v.ended && v.badPages == 0 {
			for err := range v.tx.Check() {
				v.report(fmt.Errorf("%w: %w", errBadPage, err))
			}
		}
	})
}

// findEntries reports the entries of a record that its indexes lack, or have wrong.
func (v *survey) findEntries(b bucket, k key, entries []entry) {
	for _, e := range entries {
		var found, same bool
		err := safely(func() {
			at, value := e.index.in(v.tx).Cursor().Seek([]byte(e.key))
			found, same = key(at) == e.key, string(value) == e.value
		})
		if found {
			v.accounted[e.index]++
		}
		if err == nil && (!found || !same) {
			err = fmt.Errorf("the index %s is wrong about %s, %s", e.index, b, k)
		}
		v.report(err)
	}
}

// findStrays reports the keys of an index that no record calls for. It looks for them only if there are too many keys.
func (v *survey) findStrays(index bucket) {
	keys := 0
	v.walk(index, func(key, []byte) { keys++ })
	if keys == v.accounted[index] || v.badPages > 0 {
		return
	}
	v.walk(index, func(k key, _ []byte) {
		var stray bool
		v.report(safely(func() { stray = isStray(v.tx, index, k) }))
		if stray {
			v.report(fmt.Errorf("the index %s has an entry that no record calls for, key %x", index, string(k)))
		}
	})
}

func isStray(tx *bbolt.Tx, index bucket, k key) bool {
	switch {
	case len(k) < 16:
		return true
	case index == seatIndex:
		return matches.disowns(tx, keyOf(^number([]byte(k), -1)), index, k)
	case index == dueIndex:
		return matches.disowns(tx, keyOf(number([]byte(k), -1)), index, k)
	default:
		return players.disowns(tx, keyOf(number([]byte(k), 0), number([]byte(k), -1)), index, k)
	}
}

// disowns reports whether an index's key leads to no record, or to a sound one that does not have it.
func (t table[R]) disowns(tx *bbolt.Tx, k key, index bucket, indexKey key) bool {
	r, err := t.get(tx, k)
	if err != nil {
		return errors.Is(err, persistence.ErrNotFound)
	}
	return !slices.ContainsFunc(t.entriesOf(r), func(e entry) bool { return e.index == index && e.key == indexKey })
}
