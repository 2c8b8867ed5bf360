package records

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"
)

// decodeCache remembers what some stored values decoded to. A move reads its match three times, and decoding
// replays the game. An entry counts only for the very bytes it came from, so it can never be out of date.
type decodeCache [1024]atomic.Pointer[decoded]

type decoded struct {
	data []byte
	row  *Row
}

var cacheSeed = maphash.MakeSeed()

// DecodeCached is Decode for a caller that will not change the row.
func (k *Kind) DecodeCached(key Key, data []byte) (*Row, error) {
	if k.cache == nil {
		return k.Decode(key, data)
	}
	slot := &k.cache[maphash.String(cacheSeed, string(key))%uint64(len(k.cache))]
	if d := slot.Load(); d != nil && d.row.Key == key && bytes.Equal(d.data, data) {
		return d.row, nil
	}
	row, err := k.Decode(key, data)
	if err == nil {
		slot.Store(&decoded{bytes.Clone(data), row})
	}
	return row, err
}
