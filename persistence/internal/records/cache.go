package records

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"
)

// decodeCache remembers what some stored values decoded to. A move reads its match three times, and decoding
// replays the game. An entry counts only for the very bytes it came from, so it can never be out of date.
type decodeCache []atomic.Pointer[decoded]

type decoded struct {
	data []byte
	row  *Row
}

var cacheSeed = maphash.MakeSeed()

func (c decodeCache) slot(key Key) *atomic.Pointer[decoded] {
	return &c[maphash.String(cacheSeed, string(key))%uint64(len(c))]
}

// DecodeCached is Decode for a caller that will not change the row.
func (k *Kind) DecodeCached(key Key, data []byte) (*Row, error) {
	if k.cache == nil {
		return k.Decode(key, data)
	}
	slot := k.cache.slot(key)
	if d := slot.Load(); d != nil && d.row.Key == key && bytes.Equal(d.data, data) {
		return d.row, nil
	}
	row, err := k.Decode(key, data)
	if err == nil {
		slot.Store(&decoded{bytes.Clone(data), row})
	}
	return row, err
}

// Written spares the next read of a row its decoding, if its kind knows what that would give.
func (r *Row) Written() {
	if r.Kind.cachesWrites {
		r.Kind.cache.slot(r.Key).Store(&decoded{r.JSON, r})
	}
}

// EmptyCaches is for a store that closes, so that the next to open reads what is really stored.
func EmptyCaches() {
	for _, k := range Kinds {
		for i := range k.cache {
			k.cache[i].Store(nil)
		}
	}
}
