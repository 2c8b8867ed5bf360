package mancala

import "fmt"

// Side is one of the two players. It can index an array of two.
type Side uint8

// The two sides. A moves first.
const (
	A Side = iota
	B
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String returns "a" or "b".
func (s Side) String() string {
	switch s {
	case A:
		return "a"
	case B:
		return "b"
	}
	return fmt.Sprintf("Side(%d)", uint8(s))
}

// MarshalText returns "a" or "b", or an error for any other side.
func (s Side) MarshalText() ([]byte, error) {
	if s > B {
		return nil, fmt.Errorf("unknown side number %d", uint8(s))
	}
	return []byte(s.String()), nil
}

// UnmarshalText accepts "a" and "b".
func (s *Side) UnmarshalText(text []byte) error {
	switch string(text) {
	case "a":
		*s = A
	case "b":
		*s = B
	default:
		return fmt.Errorf("unknown side %.20q: want a or b", text)
	}
	return nil
}
