package words

import "mancalabot/mancala"

// Sample is one move, by Blue against Red, that shows what sets a rule set apart. [Language.Moral] explains it.
type Sample struct {
	Position string
	Pit      int
}

var explanations = map[mancala.Rules]struct {
	sample Sample
	points []Key
}{
	mancala.Classic: {
		Sample{"1,0,2/0/2,4,1/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.classic_capture", "rule.classic_end", "rule.classic_warning", "rule.winning"},
	},
	mancala.Kalah: {
		Sample{"1,0,2/0/2,4,1/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.kalah_capture", "rule.keep_row", "rule.winning"},
	},
	mancala.Simple: {
		Sample{"2,2,3/0/2,2,2/0 a", 3},
		[]Key{"rule.sowing", "rule.simple_turn", "rule.keep_row", "rule.winning"},
	},
	mancala.Avalanche: {
		Sample{"1,1,0/0/2,2,2/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.avalanche_relay", "rule.avalanche_stop", "rule.keep_row", "rule.winning"},
	},
	mancala.Oware: {
		Sample{"4,4,4,4,4,2/4/1,2,5,5,5,4/0 a", 6},
		[]Key{"rule.oware_sowing", "rule.oware_capture", "rule.oware_whole_row", "rule.oware_feed", "rule.oware_end", "rule.winning"},
	},
}

// TitleKey returns the key of a rule set's name.
func TitleKey(rules mancala.Rules) Key { return Key("rules_name." + rules.String()) }

// Title returns the rule set's name for a heading: "Classic".
func (l Language) Title(rules mancala.Rules) string { return l.Text(TitleKey(rules)) }

// Summary says in one line what sets the rules apart.
func (l Language) Summary(rules mancala.Rules) string {
	return l.Text(Key("rules_summary." + rules.String()))
}

// Rules teaches the whole rule set in four to six short points.
func (l Language) Rules(rules mancala.Rules) (points []string) {
	for _, key := range explanations[rules].points {
		points = append(points, l.Text(key))
	}
	return points
}

// Example returns the move that goes with [Language.Rules].
func Example(rules mancala.Rules) Sample { return explanations[rules].sample }

// Moral says what the move of [Example] does.
func (l Language) Moral(rules mancala.Rules) string {
	return l.Text(Key("rules_example." + rules.String()))
}
