package bolt

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/persistence"
)

type record interface{ Validate() error }

// table stores one kind of record and keeps its index entries in step with it.
type table[R record] struct {
	bucket   bucket
	key      func(R) key
	revision func(*R) *uint64
	entries  func(R) []entry // nil if there are none
	memo     *memo[R]        // only for records whose users never change what they share
}

// A stored value is a CRC-32C of the record's JSON, then the JSON: bbolt itself misses a flipped bit.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (table[R]) encode(r R) ([]byte, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(r)
	sum := binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(data)), crc32.Checksum(data, castagnoli))
	return append(sum, data...), err
}

// verified returns a stored value's JSON, or nil if it fails its checksum.
func verified(value []byte) []byte {
	if len(value) <= crc32.Size || binary.BigEndian.Uint32(value) != crc32.Checksum(value[crc32.Size:], castagnoli) {
		return nil
	}
	return value[crc32.Size:]
}

func (t table[R]) decode(k key, value []byte) (R, error) {
	var r, none R
	err := errors.New("its checksum is wrong")
	if data := verified(value); data != nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil {
		err = r.Validate()
	}
	if err == nil && t.key(r) != k {
		err = errors.New("it is stored under another's key")
	}
	if err != nil {
		return none, fmt.Errorf("%w in %s, %s: %w", persistence.ErrDamaged, t.bucket, k, err)
	}
	return r, nil
}

// get fails only with ErrNotFound or ErrDamaged.
func (t table[R]) get(tx *bbolt.Tx, k key) (R, error) {
	value := t.bucket.in(tx).Get([]byte(k))
	if value == nil {
		var none R
		return none, persistence.ErrNotFound
	}
	return t.memo.decode(k, value, t.decode)
}

// getOr returns the stored record with blank's key, or blank if there is no sound one.
func (t table[R]) getOr(tx *bbolt.Tx, blank R) R {
	if r, err := t.get(tx, t.key(blank)); err == nil {
		return r
	}
	return blank
}

// indexed returns the record that an index's key leads to, if it is sound and still has that key.
// A damaged record leaves its entries behind, even once it is replaced.
func (t table[R]) indexed(tx *bbolt.Tx, k key, index bucket, indexKey []byte) (R, bool) {
	r, err := t.get(tx, k)
	return r, err == nil && slices.ContainsFunc(t.entriesOf(r), func(e entry) bool { return e.index == index && e.key == key(indexKey) })
}

// list returns the sound records whose keys start with prefix, up to a limit.
func (t table[R]) list(tx *bbolt.Tx, prefix key, limit int) (found []R) {
	for k, v := range t.bucket.scan(tx, prefix) {
		if len(found) >= limit {
			break
		}
		if r, err := t.decode(key(k), v); err == nil {
			found = append(found, r)
		}
	}
	return found
}

func (t table[R]) entriesOf(r R) []entry {
	if t.entries == nil {
		return nil
	}
	return t.entries(r)
}

// write is one record's part in a change, encoded before the writer takes it up.
type write struct {
	bucket   bucket
	key      key
	revision uint64 // as read
	value    []byte // nil to delete
	entries  []entry
	// stored returns the revision and index entries of the record that is there now.
	stored func(*bbolt.Tx) (uint64, []entry)
}

func (t table[R]) remove(r R) (write, error) {
	k := t.key(r)
	return write{bucket: t.bucket, key: k, revision: *t.revision(&r), stored: func(tx *bbolt.Tx) (uint64, []entry) {
		old, err := t.get(tx, k)
		if err != nil {
			return 0, nil
		}
		return *t.revision(&old), t.entriesOf(old)
	}}, nil
}

// put is remove with something to store in the record's place.
func (t table[R]) put(r R) (w write, err error) {
	w, _ = t.remove(r)
	*t.revision(&r)++
	w.entries = t.entriesOf(r)
	w.value, err = t.encode(r)
	return w, err
}

// apply stores the record and touches only the index entries that differ from the old ones.
func (w write) apply(tx *bbolt.Tx, old []entry) error {
	for _, e := range old {
		if !slices.Contains(w.entries, e) {
			if err := e.index.in(tx).Delete([]byte(e.key)); err != nil {
				return err
			}
		}
	}
	for _, e := range w.entries {
		if !slices.Contains(old, e) {
			if err := e.index.in(tx).Put([]byte(e.key), []byte(e.value)); err != nil {
				return err
			}
		}
	}
	if w.value == nil {
		return w.bucket.in(tx).Delete([]byte(w.key))
	}
	return w.bucket.in(tx).Put([]byte(w.key), w.value)
}

// scan yields the keys that start with prefix, and their values. Both last only as long as the transaction.
func (b bucket) scan(tx *bbolt.Tx, prefix key) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		c, start := b.in(tx).Cursor(), []byte(prefix)
		for k, v := c.Seek(start); k != nil && bytes.HasPrefix(k, start); k, v = c.Next() {
			if !yield(k, v) {
				return
			}
		}
	}
}
