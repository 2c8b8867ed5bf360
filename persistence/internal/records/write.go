package records

import (
	"cmp"
	"fmt"
	"slices"

	"mancalabot/persistence"
)

// Write is one record's part in a change.
type Write struct {
	Kind *Kind
	Key  Key
	Read uint64 // the revision that must still be stored, 0 for none
	Row  *Row   // nil to delete
}

// Entries returns those that the record calls for once it is written.
func (w Write) Entries() []Entry {
	if w.Row == nil {
		return nil
	}
	return w.Row.Entries
}

// Plan validates and encodes a change. Its writes are always in the same order, so locks taken in it cannot deadlock.
func Plan(change persistence.Change) (writes []Write, _ error) {
	for _, k := range Kinds {
		own, err := k.plan(&change)
		if err != nil {
			return nil, fmt.Errorf("invalid record: %w", err)
		}
		slices.SortFunc(own, func(a, b Write) int { return cmp.Compare(a.Key, b.Key) })
		for i := 1; i < len(own); i++ {
			if own[i].Key == own[i-1].Key {
				return nil, fmt.Errorf("invalid record: %s is given twice", k.Describe(own[i].Key))
			}
		}
		writes = append(writes, own...)
	}
	return writes, nil
}

func (k *kind[R]) writes(change *persistence.Change) (writes []Write, _ error) {
	for _, r := range *field[[]R](&change.Put, k.inRecords) {
		*k.revision(&r)++
		row, err := k.encode(&r)
		if err != nil {
			return nil, err
		}
		writes = append(writes, Write{k.Kind, row.Key, row.Revision - 1, row})
	}
	for _, r := range *field[[]R](&change.Delete, k.inRecords) {
		writes = append(writes, Write{k.Kind, k.key(&r), *k.revision(&r), nil})
	}
	return writes, nil
}

// Restore hands put each record of a load, once it is seen to fit with those before it.
func Restore(records persistence.Stream, put func(*Row) error) error {
	l, index := loaded{map[*Kind]map[Key]bool{}, map[Entry]bool{}}, 0
	for _, k := range Kinds {
		l.keys[k] = map[Key]bool{}
	}
	for r, err := range records {
		if err != nil {
			return err
		}
		row, err := l.admit(r)
		if err != nil {
			return persistence.RecordError{Index: index, Err: err}
		}
		if err := put(row); err != nil {
			return err
		}
		index++
	}
	return nil
}

// loaded holds the keys that a load has used, of records and in unique indexes.
type loaded struct {
	keys   map[*Kind]map[Key]bool
	unique map[Entry]bool
}

func (l loaded) admit(r persistence.Record) (row *Row, err error) {
	err = r.Validate()
	for i := 0; row == nil && err == nil; i++ {
		row, err = Kinds[i].restore(r)
	}
	if err != nil {
		return nil, err
	} else if l.keys[row.Kind][row.Key] {
		return nil, persistence.ErrDuplicate
	}
	l.keys[row.Kind][row.Key] = true
	for _, e := range row.Entries {
		if place := (Entry{Index: e.Index, Key: e.Key}); l.unique[place] {
			return nil, e.Index.Taken(e.Key)
		} else if e.Index.Taken != nil {
			l.unique[place] = true
		}
	}
	return row, nil
}
