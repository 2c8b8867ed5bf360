package mancala

import (
	"fmt"
	"slices"
	"strings"
)

// Rules is a rule set. The zero value is [Classic].
type Rules uint8

// The rule sets.
const (
	// Classic has extra turns, and captures that leave the last seed in place.
	// The player whose row is empty takes the seeds left in the other.
	Classic Rules = iota
	// Kalah has extra turns, and captures that take the last seed too.
	Kalah
	// Simple has neither extra turns nor captures.
	Simple
	// Avalanche has extra turns, and sows on from any pit that held seeds.
	Avalanche
	// Oware is played by the Abapa rules, on 6 pits of 4 seeds.
	Oware
)

var rulesNames = [...]string{
	Classic:   "classic",
	Kalah:     "kalah",
	Simple:    "simple",
	Avalanche: "avalanche",
	Oware:     "oware",
}

// AllRules lists every rule set, the default first.
func AllRules() []Rules {
	return []Rules{Classic, Kalah, Simple, Avalanche, Oware}
}

// ParseRules returns the rule set whose [Rules.String] is name.
func ParseRules(name string) (Rules, error) {
	i := slices.Index(rulesNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("unknown rules %.20q: choose from %s", name, strings.Join(rulesNames[:], ", "))
	}
	return Rules(i), nil
}

// String returns the rule set's name in lower case.
func (r Rules) String() string {
	if r.check() != nil {
		return fmt.Sprintf("Rules(%d)", uint8(r))
	}
	return rulesNames[r]
}

// MarshalText returns the rule set's name, or an error if it has none.
func (r Rules) MarshalText() ([]byte, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	return []byte(r.String()), nil
}

// UnmarshalText accepts what [ParseRules] does.
func (r *Rules) UnmarshalText(text []byte) error {
	parsed, err := ParseRules(string(text))
	if err != nil {
		return err
	}
	*r = parsed
	return nil
}

func (r Rules) check() error {
	if int(r) >= len(rulesNames) {
		return fmt.Errorf("unknown rules number %d", uint8(r))
	}
	return nil
}
