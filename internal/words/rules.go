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
			takeRestLesson,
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
	mancala.Congkak: {
		Sample{"1,0,2,9,9,9,9/10/5,5,5,5,5,4,5/15 a", 1},
		[]Key{"rule.sowing", "rule.extra_turn", "rule.avalanche_relay", "rule.congkak_capture", "rule.congkak_end", "rule.winning"},
		[]Lesson{
			{"sides", "4,4,4,4,0,4,4/24/4,4,0,4,4,4,4/26 a", sowsFirstPit},
			{"extra_turn", "1,0,0,0,3,0,2/38/0,3,3,3,3,0,3/39 a", movesAgain},
			{"relay", "1,0,1,2,0,0,0/42/2,0,2,2,2,0,2/42 a", sowsOn},
			{"kalah_capture", "1,0,0,1,0,0,0/40/2,1,0,1,2,6,2/42 a", captures},
			{"pass", "0,0,0,0,0,0,1/55/2,1,0,0,2,0,1/36 a", passes},
		},
	},
	mancala.Mangala: {
		Sample{"4,4,4,4,4,3/2/3,4,4,4,4,4/0 a", 6},
		[]Key{"rule.mangala_sowing", "rule.extra_turn", "rule.even_capture", "rule.mangala_capture", "rule.classic_end", "rule.winning"},
		[]Lesson{
			{"first_stays", sidesLesson.Position, sowsFirstPit},
			{"mangala_extra_turn", "2,1,1,4,4,4/7/3,2,2,3,3,3/9 a", movesAgain},
			{"even", "2,1,1,2,1,4/10/2,5,2,2,2,2/12 a", captures},
			{"kalah_capture", "3,2,0,2,1,3/12/2,1,2,6,1,2/11 a", captures},
			takeRestLesson,
		},
	},
	mancala.Togyzkumalak: {
		Sample{"9,9,9,9,9,9,9,9,3/7/9,2,9,9,9,9,9,9,9/6 a", 9},
		[]Key{"rule.kazakh_sowing", "rule.even_capture", "rule.tuzdyk", "rule.tuzdyk_limits", "rule.kazakh_end", "rule.winning"},
		[]Lesson{
			{"first_stays", "9,9,9,9,9,9,9,9,9/0/9,9,9,9,9,9,9,9,9/0 a", sowsFirstPit},
			{"cross", "2,1,3,1,2,1,2,1,4/62/4,4,4,4,4,4,4,4,4/47 a", crosses},
			{"even", "2,1,3,1,2,1,2,3,4/62/4,4,7,4,4,4,4,4,4/42 a", captures},
			{"tuzdyk", "2,1,3,1,2,1,2,3,3/62/4,2,4,4,4,4,4,4,4/48 a", captures},
			{"majority", "2,1,3,1,2,1,2,1,2/80/3,4,4,4,4,4,4,4,4/32 a", ends},
		},
	},
	mancala.Bestemshe: {
		Sample{"5,5,5,5,3/1/5,5,5,5,5/1 a", 5},
		[]Key{"rule.kazakh_sowing", "rule.even_capture", "rule.kazakh_end", "rule.winning"},
		[]Lesson{
			{"first_stays", "5,5,5,5,5/0/5,5,5,5,5/0 a", sowsFirstPit},
			{"cross", "2,1,2,1,4/10/4,4,4,4,4/10 a", crosses},
			{"even", "2,1,2,3,4/8/4,4,7,4,4/7 a", captures},
			{"majority", "2,1,2,1,2/24/3,2,2,2,2/7 a", ends},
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
