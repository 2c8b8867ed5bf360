package words

import "mancalabot/mancala"

// Sample is one move, by Blue against Red, that shows what sets a rule set apart. [Language.Moral] explains it.
type Sample struct {
	Position string
	Pit      int
}

// explanations holds all that teaches each rule set.
var explanations = map[mancala.Rules]struct {
	sample  Sample
	points  []Key
	lessons []Lesson
}{
	mancala.Classic: {
		Sample{"1,0,2/0/2,4,1/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.classic_capture", "rule.classic_end", "rule.classic_warning", "rule.winning"},
		[]Lesson{
			sidesLesson, storeLesson, extraTurnLesson, {"classic_capture", captureLessonPosition, captures},
			{"take_rest", "0,0,0,0,0,1/18/2,1,3,0,2,1/20 a", ends},
		},
	},
	mancala.Kalah: {
		Sample{"1,0,2/0/2,4,1/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.kalah_capture", "rule.keep_row", "rule.winning"},
		[]Lesson{sidesLesson, storeLesson, extraTurnLesson, {"kalah_capture", captureLessonPosition, captures}, keepRowLesson},
	},
	mancala.Simple: {
		Sample{"2,2,3/0/2,2,2/0 a", 3},
		[]Key{"rule.sowing", "rule.simple_turn", "rule.keep_row", "rule.winning"},
		[]Lesson{sidesLesson, storeLesson, keepRowLesson},
	},
	mancala.Avalanche: {
		Sample{"1,1,0/0/2,2,2/0 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.avalanche_relay", "rule.avalanche_stop", "rule.keep_row", "rule.winning"},
		[]Lesson{quietSidesLesson, quietStoreLesson, quietExtraTurnLesson, relayLesson, keepRowLesson},
	},
	mancala.Oware: {
		Sample{"4,4,4,4,4,2/4/1,2,5,5,5,4/0 a", 6},
		[]Key{"rule.oware_sowing", "rule.oware_capture", "rule.oware_whole_row", "rule.oware_feed", "rule.oware_end", "rule.winning"},
		[]Lesson{
			sidesLesson, {"cross", "1,2,1,1,4,0/17/1,4,4,4,4,1/4 a", crosses},
			{"oware_capture", "1,3,1,2,1,2/10/1,2,5,5,5,4/6 a", captures}, {"oware_end", "1,0,2,0,0,1/23/1,3,0,2,0,1/14 a", ends},
		},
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
