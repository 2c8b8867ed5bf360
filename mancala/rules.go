package mancala

import (
	"fmt"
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
	// Congkak is Avalanche with captures and passes, on 7 pits of 7 seeds.
	Congkak
	// Mangala leaves the first seed in its pit, and captures even pits. It is played on 6 pits of 4 seeds.
	Mangala
	// Togyzkumalak captures even pits, and lets each player own one opposing pit. It is played on 9 pits of 9 seeds.
	Togyzkumalak
	// Bestemshe is Togyzkumalak on 5 pits of 5 seeds, in which no pit changes owner.
	Bestemshe
)

// endRule is when a rule set's games end.
type endRule uint8

const (
	atEitherRowEmpty endRule = iota
	atBothRowsEmpty          // until then, a player with an empty row passes
	atMajority               // or at a repetition, or when the player to move has no move
)

// ruleSet is all that sets one rule set apart. Each is declared beside its move.
type ruleSet struct {
	name, summary    string
	pits, seeds      int // the only size that it is played on, or 0 for any
	unrated          bool
	puzzles          bool // it has a daily puzzle
	skipsStores      bool // sowing passes both stores by
	emptyRowTakesAll bool // at the end; otherwise each side keeps its own row
	ends             endRule
	feeding          bool // an empty row must be fed
	tuzdyks          bool // a pit can change owner
	// play sows a legal pit. It takes values, since pointers would escape to the heap.
	play func(Position, Move) (Position, Move)
}

var ruleSets = [...]*ruleSet{
	Classic: &classic, Kalah: &kalah, Simple: &simple, Avalanche: &avalanche, Oware: &oware,
	Congkak: &congkak, Mangala: &mangala, Togyzkumalak: &togyzkumalak, Bestemshe: &bestemshe,
}

// AllRules lists every rule set, the default first.
func AllRules() []Rules {
	all := make([]Rules, len(ruleSets))
	for i := range all {
		all[i] = Rules(i)
	}
	return all
}

// ParseRules returns the rule set whose [Rules.String] is name.
func ParseRules(name string) (Rules, error) {
	names := make([]string, 0, len(ruleSets))
	for i, set := range ruleSets {
		if set.name == name {
			return Rules(i), nil
		}
		names = append(names, set.name)
	}
	return 0, fmt.Errorf("unknown rules %.20q: choose from %s", name, strings.Join(names, ", "))
}

// Summary says in one line what sets the rules apart. It is empty if r is no rule set.
func (r Rules) Summary() string {
	if r.check() != nil {
		return ""
	}
	return ruleSets[r].summary
}

// Board returns the pits in a row and the seeds in a pit that the rules are played on, unless another size is chosen.
// If only is set, no other can be.
func (r Rules) Board() (pits, seeds int, only bool) {
	if r.check() != nil || ruleSets[r].pits == 0 {
		return DefaultPits, DefaultSeeds, false
	}
	return ruleSets[r].pits, ruleSets[r].seeds, true
}

// Rated reports whether the rules are even enough for games to count in ratings.
func (r Rules) Rated() bool { return r.check() == nil && !ruleSets[r].unrated }

// HasPuzzles reports whether there is a daily puzzle under these rules.
func (r Rules) HasPuzzles() bool { return r.check() == nil && ruleSets[r].puzzles }

// EmptyRowTakesAll reports whether the player whose row is empty at the end takes the seeds left in the other row.
func (r Rules) EmptyRowTakesAll() bool { return r.check() == nil && ruleSets[r].emptyRowTakesAll }

// SowsStore reports whether sowing drops a seed in the mover's store. If not, a store fills only by captures.
func (r Rules) SowsStore() bool { return r.check() == nil && !ruleSets[r].skipsStores }

// String returns the rule set's name in lower case.
func (r Rules) String() string {
	if r.check() != nil {
		return fmt.Sprintf("Rules(%d)", uint8(r))
	}
	return ruleSets[r].name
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
	if int(r) >= len(ruleSets) {
		return fmt.Errorf("unknown rules number %d", uint8(r))
	}
	return nil
}
