package postgres

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mancalabot/persistence/internal/records"
)

// A kind's table has a bigint column for each number in its key, then revision and record.
func columns(kind *records.Kind) []string {
	return slices.Concat(kind.Columns, []string{"revision", "record"})
}

var entryColumns = []string{"name", "key", "value", "kind", "owner"}

// keyColumns joins what format makes of each column in a key, given its name and its number from 1.
func keyColumns(kind *records.Kind, format, separator string) string {
	parts := make([]string, len(kind.Columns))
	for i, column := range kind.Columns {
		parts[i] = fmt.Sprintf(format, column, i+1)
	}
	return strings.Join(parts, separator)
}

// hasKey is the condition that a record's key is the first parameters, which are keyArgs.
func hasKey(kind *records.Kind) string { return keyColumns(kind, "%s = $%d", " AND ") }

func keyArgs(key records.Key, more ...any) (args []any) {
	for i := range len(key) / 8 {
		args = append(args, int64(key.Number(i)))
	}
	return append(args, more...)
}

// keyBytes is the expression for the key of the record r.
func keyBytes(kind *records.Kind) string { return keyColumns(kind, "int8send(r.%[1]s)", " || ") }

// ownsEntry is the condition that r is the record of the entry e, in a form that the table's own index serves.
func ownsEntry(kind *records.Kind) string {
	return keyColumns(kind, "r.%s = ('x' || encode(substr(e.owner, 8 * %d - 7, 8), 'hex'))::bit(64)::bigint", " AND ")
}

// givenEntries is a table of the entries in the parameters that entryArgs returns.
const givenEntries = "unnest($1::text[], $2::bytea[], $3::bytea[], $4::text[], $5::bytea[])"

func entryArgs(entries []records.Entry, more ...any) []any {
	var (
		names, kinds         []string
		keys, values, owners [][]byte
	)
	for _, e := range entries {
		names, kinds = append(names, e.Index.Name), append(kinds, e.Index.Kind.Name)
		keys, values, owners = append(keys, []byte(e.Key)), append(values, []byte(e.Value)), append(owners, []byte(e.Owner))
	}
	return append([]any{names, keys, values, kinds, owners}, more...)
}

// stored is a row of a kind's table. Its data is nil if there is none.
type stored struct {
	revision int64
	data     []byte
}

// decode fails only with ErrDamaged.
func (s stored) decode(key records.Key, decode func(records.Key, []byte) (*records.Row, error)) (*records.Row, error) {
	row, err := decode(key, s.data)
	if err == nil && int64(row.Revision) != s.revision {
		return nil, row.Kind.Damaged(key, errors.New("it is stored under another revision"))
	}
	return row, err
}
