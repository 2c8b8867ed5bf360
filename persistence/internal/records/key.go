package records

import (
	"encoding/binary"
	"math"
	"time"
)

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
