// Package records declares each kind of stored record once, and holds all that backends have in common.
// A backend stores rows and index entries without knowing what they mean.
package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/persistence"
)

// Kinds lists every kind, in the order of a dump.
var Kinds = []*Kind{uptime.Kind, servers.Kind, profiles.Kind, players.Kind, scores.Kind, matches.Kind, tournaments.Kind, lease.Kind}

type record interface{ Validate() error }

// declaration is all that there is to say about storing an R. An R has a uint64 Revision, and a field in
// both [persistence.Record] and [persistence.Records], which is found by its type.
type declaration[R record] struct {
	// name is that of its bucket and its table. columns are the table's, one for each number in the key.
	name    string
	columns []string
	key     func(*R) Key
	indexes []index[R]
	// cached gives it a decode cache of that size. Readers then share its maps and slices, and must not change them.
	cached int
	// asRead, if set, makes a record what its JSON would decode to, sharing nothing that its writer could change.
	// The cache then takes it as it is written.
	asRead func(*R)
}

// Kind is a declaration as a backend sees it.
type Kind struct {
	Name    string
	Columns []string
	Indexes []*Index

	decode  func(data []byte) (*Row, error)
	plan    func(*persistence.Change) ([]Write, error)
	restore func(persistence.Record) (*Row, error) // nil for a record of another kind

	cache        *decodeCache
	cachesWrites bool
}

// Row is a valid record and all that follows from it.
type Row struct {
	Kind     *Kind
	Key      Key
	Revision uint64
	Entries  []Entry
	Record   persistence.Record
	// JSON is set if the row is to be written.
	JSON []byte
}

// Has reports whether the record calls for an entry. A nil row calls for none.
func (r *Row) Has(e Entry) bool { return r != nil && slices.Contains(r.Entries, e) }

// EntriesIn returns the record's entries in some indexes.
func (r *Row) EntriesIn(indexes ...*Index) []Entry {
	return slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return !slices.Contains(indexes, e.Index) })
}

// kind is a Kind that knows its type.
type kind[R record] struct {
	*Kind
	declaration[R]
	inRecord, inRecords, revisionAt int // the numbers of those fields
}

func declare[R record](d declaration[R]) *kind[R] {
	revision, _ := reflect.TypeFor[R]().FieldByName("Revision")
	k := &kind[R]{&Kind{Name: d.name, Columns: d.columns}, d, fieldOf[persistence.Record, *R](), fieldOf[persistence.Records, []R](), revision.Index[0]}
	for _, i := range d.indexes {
		i.Kind = k.Kind
		i.Derive = func(r *persistence.Record, add func(key, value Key)) { i.entries(k.in(r), add) }
		k.Indexes = append(k.Indexes, i.Index)
	}
	if d.cached > 0 {
		k.cache, _ = lru.New[Key, decoded](d.cached) // it fails only on a size below 1
		k.cachesWrites = d.asRead != nil
	}
	k.decode = func(data []byte) (*Row, error) {
		r := new(R)
		if err := json.Unmarshal(data, r); err != nil {
			return nil, err
		}
		return k.row(r)
	}
	k.restore = func(r persistence.Record) (*Row, error) {
		if one := k.in(&r); one != nil {
			return k.encode(one)
		}
		return nil, nil
	}
	k.plan = k.writes
	return k
}

// single declares a kind that has one record.
func single[R record](name string) *kind[R] {
	return declare(declaration[R]{name: name, columns: []string{"id"}, key: func(*R) Key { return KeyOf(0) }})
}

// fieldOf returns the number of the field of S that is an F. Without one, no program gets as far as main.
func fieldOf[S, F any]() int {
	fields := reflect.VisibleFields(reflect.TypeFor[S]())
	return fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Type == reflect.TypeFor[F]() })].Index[0]
}

func field[F, S any](s *S, number int) *F {
	return reflect.ValueOf(s).Elem().Field(number).Addr().Interface().(*F)
}

func (k *kind[R]) in(r *persistence.Record) *R { return *field[*R](r, k.inRecord) }
func (k *kind[R]) revision(r *R) *uint64       { return field[uint64](r, k.revisionAt) }

func (k *kind[R]) row(r *R) (*Row, error) {
	if err := (*r).Validate(); err != nil {
		return nil, err
	}
	row := &Row{Kind: k.Kind, Key: k.key(r), Revision: *k.revision(r)}
	*field[*R](&row.Record, k.inRecord) = r
	for _, i := range k.Indexes {
		i.Derive(&row.Record, func(key, value Key) { row.Entries = append(row.Entries, Entry{i, key, value, row.Key}) })
	}
	return row, nil
}

func (k *kind[R]) encode(r *R) (*Row, error) {
	if k.asRead != nil {
		k.asRead(r)
	}
	row, err := k.row(r)
	if err == nil {
		row.JSON, err = json.Marshal(r)
	}
	return row, err
}

// Decode reads what is stored under a key. It fails only with ErrDamaged.
func (k *Kind) Decode(key Key, data []byte) (*Row, error) {
	row, err := k.decode(data)
	if err == nil && row.Key != key {
		err = errors.New("it is stored under another's key")
	}
	if err != nil {
		return nil, k.Damaged(key, err)
	}
	return row, nil
}

// Damaged returns the ErrDamaged for one record.
func (k *Kind) Damaged(key Key, cause error) error {
	return fmt.Errorf("%w in %s: %w", persistence.ErrDamaged, k.Describe(key), cause)
}

// Describe names a record by the ids in its key, as Discord and an export show them.
func (k *Kind) Describe(key Key) string {
	switch {
	case len(key) != 8*len(k.Columns):
		return fmt.Sprintf("%s, key %.40q", k.Name, string(key))
	case len(k.Columns) == 1:
		return fmt.Sprintf("%s, id %d", k.Name, key.Number(0))
	}
	text := []byte(k.Name)
	for i, column := range k.Columns {
		text = fmt.Appendf(text, ", %s %d", column, key.Number(i))
	}
	return string(text)
}
