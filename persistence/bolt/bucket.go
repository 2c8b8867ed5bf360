package bolt

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// bucket is named after the kind of record or the index that it holds.
type bucket string

// metaBucket holds the keys below, and the uptime.
const metaBucket bucket = "mancalabot"

var formatKey, migrationsKey, indexesKey = []byte("format"), []byte("migrations"), []byte("indexes")

func isVersionKey(k []byte) bool {
	return bytes.Equal(k, formatKey) || bytes.Equal(k, migrationsKey) || bytes.Equal(k, indexesKey)
}

func (b bucket) bytes() []byte                 { return []byte(b) }
func (b bucket) in(tx *bbolt.Tx) *bbolt.Bucket { return tx.Bucket(b.bytes()) }

// uptimeName is both a kind's name and, since format 1, its one record's key in metaBucket.
const uptimeName = "uptime"

// locate returns where a record is kept.
func locate(kind *records.Kind, key records.Key) (bucket, []byte) {
	if kind.Name == uptimeName {
		return metaBucket, []byte(uptimeName)
	}
	return bucket(kind.Name), []byte(key)
}

// A stored record is a CRC-32C of its JSON, then the JSON: bbolt itself misses a flipped bit.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func seal(data []byte) []byte {
	return append(binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(data)), crc32.Checksum(data, castagnoli)), data...)
}

func unseal(kind *records.Kind, key records.Key, value []byte) ([]byte, error) {
	if len(value) <= crc32.Size || binary.BigEndian.Uint32(value) != crc32.Checksum(value[crc32.Size:], castagnoli) {
		return nil, kind.Damaged(key, errors.New("its checksum is wrong"))
	}
	return value[crc32.Size:], nil
}

// get fails only with ErrNotFound or ErrDamaged.
func get(tx *bbolt.Tx, kind *records.Kind, key records.Key) (*records.Row, error) {
	b, k := locate(kind, key)
	value := b.in(tx).Get(k)
	if value == nil {
		return nil, persistence.ErrNotFound
	}
	data, err := unseal(kind, key, value)
	if err != nil {
		return nil, err
	}
	return kind.DecodeCached(key, data)
}

// An entry's stored value is its owner's key, then its own value.
func entryValue(e records.Entry) []byte { return []byte(e.Owner + e.Value) }

func readEntry(index *records.Index, key, value []byte) records.Entry {
	both, n := records.Key(value), min(len(value), 8*len(index.Kind.Columns))
	return records.Entry{Index: index, Key: records.Key(key), Owner: both[:n], Value: both[n:]}
}

// backlog gathers the entries of whole indexes, to write them in order. Out of order, each would shift those after it.
type backlog map[*records.Index][][2]records.Key

func (b backlog) add(entries []records.Entry) {
	for _, e := range entries {
		b[e.Index] = append(b[e.Index], [2]records.Key{e.Key, e.Owner + e.Value})
	}
}

func (b backlog) write(put func(b bucket, key, value []byte) error) error {
	for index, pairs := range b {
		slices.SortFunc(pairs, func(a, b [2]records.Key) int { return cmp.Compare(a[0], b[0]) })
		for _, p := range pairs {
			if err := put(bucket(index.Name), []byte(p[0]), []byte(p[1])); err != nil {
				return err
			}
		}
		delete(b, index)
	}
	return nil
}

type reads = records.Reads

// backend is the store as a [records.Backend], which is no part of what it offers others.
type backend struct{ *Store }

func (b backend) Get(_ context.Context, kind *records.Kind, key records.Key) (row *records.Row, err error) {
	err = guarded(b.db.View, func(tx *bbolt.Tx) error {
		row, err = get(tx, kind, key)
		return err
	})
	if errors.Is(err, errBadPage) { // as when the file is emptied, and then no commit gets far enough to notice
		err = cmp.Or(b.writer.file.check(), err)
	}
	return row, err
}

func (b backend) Scan(_ context.Context, r records.Range, visit func(records.Entry, func() *records.Row) bool) error {
	return guarded(b.db.View, func(tx *bbolt.Tx) error {
		var e records.Entry
		load := func() *records.Row {
			row, _ := get(tx, r.Index.Kind, e.Owner)
			return row
		}
		c, holding := bucket(r.Index.Name).in(tx).Cursor(), []byte(r.Holding)
		for k, v := c.Seek([]byte(r.From)); k != nil && (r.To == "" || string(k) < string(r.To)); k, v = c.Next() {
			if !bytes.Contains(v, holding) {
				continue
			}
			if e = readEntry(r.Index, k, v); !visit(e, load) {
				break
			}
		}
		return nil
	})
}
