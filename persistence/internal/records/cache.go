package records

import (
	"bytes"

	lru "github.com/hashicorp/golang-lru/v2"
)

// decodeCache remembers what some stored values decoded to. A move reads its match three times, and decoding
// replays the game. An entry counts only for the very bytes it came from, so it can never be out of date.
type decodeCache = lru.Cache[Key, decoded]

type decoded struct {
	data []byte
	row  *Row
}

// DecodeCached is Decode for a caller that will not change the row.
func (k *Kind) DecodeCached(key Key, data []byte) (*Row, error) {
	if k.cache == nil {
		return k.Decode(key, data)
	}
	if d, ok := k.cache.Get(key); ok && bytes.Equal(d.data, data) {
		return d.row, nil
	}
	row, err := k.Decode(key, data)
	if err == nil {
		k.cache.Add(key, decoded{bytes.Clone(data), row})
	}
	return row, err
}

// Written spares the next read of a row its decoding, if its kind knows what that would give.
func (r *Row) Written() {
	if r.Kind.cachesWrites {
		r.Kind.cache.Add(r.Key, decoded{r.JSON, r})
	}
}

// EmptyCaches is for a store that closes, so that the next to open reads what is really stored.
func EmptyCaches() {
	for _, k := range Kinds {
		if k.cache != nil {
			k.cache.Purge()
		}
	}
}
