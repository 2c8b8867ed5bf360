package bolt

import (
	"context"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// Commit implements [persistence.Store].
func (s *Store) Commit(ctx context.Context, change persistence.Change) error {
	writes, err := records.Plan(change)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, writes)
}

// commit is a change that is ready to be written.
type commit []records.Write

// run checks everything before it writes anything, so a refusal leaves the transaction fit for other
// commits. An error does not. It touches only the index entries that change.
func (c commit) run(tx *bbolt.Tx) (refusal, err error) {
	var removed, added []records.Entry
	for _, w := range c {
		old, err := get(tx, w.Kind, w.Key)
		if err != nil { // a damaged record counts as none
			old = new(records.Row)
		}
		if old.Revision != w.Read {
			return persistence.ErrConflict, nil
		}
		removed, added = appendMissing(removed, old.Entries, w.Row), appendMissing(added, w.Entries(), old)
	}
	for i, e := range added {
		if e.Index.Taken != nil && (hasKey(added[:i], e) || !hasKey(removed, e) && held(tx, e)) {
			return e.Index.Taken(e.Key), nil
		}
	}
	if err := replaceEntries(tx, removed, added); err != nil {
		return nil, err
	}
	for _, w := range c {
		if b, k := locate(w.Kind, w.Key); w.Row == nil {
			err = b.in(tx).Delete(k)
		} else {
			err = b.in(tx).Put(k, seal(w.Row.JSON))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// appendMissing appends the entries that a row does not call for.
func appendMissing(list, entries []records.Entry, row *records.Row) []records.Entry {
	for _, e := range entries {
		if !row.Has(e) {
			list = append(list, e)
		}
	}
	return list
}

func hasKey(entries []records.Entry, e records.Entry) bool {
	return slices.ContainsFunc(entries, func(other records.Entry) bool { return other.Index == e.Index && other.Key == e.Key })
}

// held reports whether a sound record has an entry's key, so the players of a damaged game can start another.
func held(tx *bbolt.Tx, e records.Entry) bool {
	value := bucket(e.Index.Name).in(tx).Get([]byte(e.Key))
	if value == nil {
		return false
	}
	stored := readEntry(e.Index, []byte(e.Key), value)
	holder, _ := get(tx, e.Index.Kind, stored.Owner)
	return holder.Has(stored)
}

func replaceEntries(tx *bbolt.Tx, removed, added []records.Entry) error {
	for _, e := range removed {
		if err := bucket(e.Index.Name).in(tx).Delete([]byte(e.Key)); err != nil {
			return err
		}
	}
	for _, e := range added {
		if err := bucket(e.Index.Name).in(tx).Put([]byte(e.Key), entryValue(e)); err != nil {
			return err
		}
	}
	return nil
}
