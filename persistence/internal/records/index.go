package records

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mancalabot/persistence"
)

// Index is an ordered list that holds nothing that the records do not.
type Index struct {
	Name string
	// Version must change whenever a stored record's entries would. The next start then rebuilds the index.
	Version int
	// Taken makes the index unique: it returns the refusal for a record that wants another's key.
	// In any other index, a key must include that of its record.
	Taken func(Key) error

	// Kind and Derive are filled in from the declaration.
	Kind   *Kind
	Derive func(r *persistence.Record, add func(key, value Key))

	due bool
}

// index is an Index with its definition.
type index[R any] struct {
	*Index
	entries func(r *R, add func(key, value Key))
}

// Entry is one line of an index. Owner is the key of the record that calls for it.
type Entry struct {
	Index             *Index
	Key, Value, Owner Key
}

// Wrong describes an index that lacks a record's entry, or has it otherwise.
func (i *Index) Wrong(owner Key) error {
	return fmt.Errorf("the index %s is wrong about %s", i.Name, i.Kind.Describe(owner))
}

// Stray describes an entry that should not be there.
func (i *Index) Stray(key Key) error {
	return fmt.Errorf("the index %s has an entry that no record calls for, key %x", i.Name, string(key))
}

func (i *Index) stamp() string { return fmt.Sprint(i.Name, ":", i.Version) }

// Versions names every index and its version. A backend stores it once they are all built.
func Versions() string {
	var stamps []string
	for _, k := range Kinds {
		for _, i := range k.Indexes {
			stamps = append(stamps, i.stamp())
		}
	}
	return strings.Join(stamps, " ")
}

// Built sorts a kind's indexes into those that the stored Versions has as they are now, and the rest.
func (k *Kind) Built(versions string) (current, outdated []*Index) {
	for _, i := range k.Indexes {
		if slices.Contains(strings.Fields(versions), i.stamp()) {
			current = append(current, i)
		} else {
			outdated = append(outdated, i)
		}
	}
	return current, outdated
}

// orderedBy is an index with one entry for each record.
func orderedBy[R any](name string, version int, key func(*R) Key) index[R] {
	return index[R]{&Index{Name: name, Version: version}, func(r *R, add func(key, value Key)) { add(key(r), "") }}
}

// Key is bytes that sort as they should be listed. As a string it can be compared, and extended without aliasing.
type Key string

// KeyOf writes each number as 8 bytes, big-endian. Invert one with ^ to list the largest first.
func KeyOf(numbers ...uint64) Key {
	b := make([]byte, 0, 32)
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint64(b, n)
	}
	return Key(b)
}

// Number reads the i-th number of a key, counting from its end if i is negative.
func (k Key) Number(i int) uint64 {
	if i < 0 {
		return binary.BigEndian.Uint64([]byte(k[len(k)+8*i:][:8]))
	}
	return binary.BigEndian.Uint64([]byte(k[8*i:][:8]))
}

// end returns the first key after all that start with k, or "" if there is none.
func (k Key) end() Key {
	for i := len(k) - 1; i >= 0; i-- {
		if k[i] != 0xff {
			return k[:i] + Key([]byte{k[i] + 1})
		}
	}
	return ""
}

func millis(t time.Time) uint64     { return uint64(max(0, t.UnixMilli())) }
func fromMillis(n uint64) time.Time { return time.UnixMilli(int64(n)).UTC() }

// falling maps numbers to keys that sort the largest first.
func falling(f float64) uint64 {
	bits := math.Float64bits(f)
	if math.Signbit(f) {
		return bits
	}
	return ^bits &^ (1 << 63)
}

// dueIndex lists the records that have work, by its time. Those times follow from constants that can
// change with no thought of storage: see Misplaced and listDue. Raise its version only to give work to
// stored records that had none, such as finished games, which no start reads otherwise.
func dueIndex[R any](name string, key func(*R) Key, at func(R) time.Time) index[R] {
	return index[R]{&Index{Name: name, Version: 2, due: true}, func(r *R, add func(key, value Key)) {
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
