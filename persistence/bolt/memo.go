package bolt

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"
)

// memo remembers what some stored values decoded to. A move reads its match three times, and decoding
// replays the game. An entry counts only for the very bytes it came from, so it can never be out of date.
// The zero value is ready to use, and a nil memo remembers nothing.
type memo[R any] struct {
	slots [1024]atomic.Pointer[memoEntry[R]]
}

type memoEntry[R any] struct {
	key    key
	value  []byte
	record R
}

var memoSeed = maphash.MakeSeed()

// decode returns what decode makes of a value.
func (m *memo[R]) decode(k key, value []byte, decode func(key, []byte) (R, error)) (R, error) {
	if m == nil {
		return decode(k, value)
	}
	slot := &m.slots[maphash.String(memoSeed, string(k))%uint64(len(m.slots))]
	if e := slot.Load(); e != nil && e.key == k && bytes.Equal(e.value, value) {
		return e.record, nil
	}
	r, err := decode(k, value)
	if err == nil {
		slot.Store(&memoEntry[R]{k, bytes.Clone(value), r})
	}
	return r, err
}
