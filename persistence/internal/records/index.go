package records

import (
	"fmt"
	"slices"
	"strings"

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
