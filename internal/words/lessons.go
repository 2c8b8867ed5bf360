package words

import "mancalabot/mancala"

// Lesson teaches one rule by asking for one move, which the learner makes as Blue.
type Lesson struct {
	// Name is the start of three keys in the catalogue: lesson.NAME_ask, lesson.NAME_goal and lesson.NAME_done.
	Name     string
	Position string
	// Goal accepts the moves that do what was asked.
	Goal func(mancala.Move) bool
}

// Lessons returns a rule set's lessons, in order.
func Lessons(rules mancala.Rules) []Lesson { return explanations[rules].lessons }

// Ask returns what the lesson explains.
func (l Language) Ask(lesson Lesson) string { return l.Text(Key("lesson." + lesson.Name + "_ask")) }

// Task returns what the lesson asks the learner to do.
func (l Language) Task(lesson Lesson) string {
	return "**" + l.Text(Key("lesson."+lesson.Name+"_goal")) + "**"
}

// Done returns what the lesson says of a right move.
func (l Language) Done(lesson Lesson) string { return l.Text(Key("lesson." + lesson.Name + "_done")) }

// The goals of lessons.
func sowsFirstPit(m mancala.Move) bool { return m.Pit == 1 }
func stores(m mancala.Move) bool       { return m.Stored > 0 }
func crosses(m mancala.Move) bool      { return m.Last.Side != m.Side }
func movesAgain(m mancala.Move) bool   { return m.ExtraTurn }
func captures(m mancala.Move) bool     { return m.Captured > 0 }
func sowsOn(m mancala.Move) bool       { return m.Relays > 0 }
func passes(m mancala.Move) bool       { return m.Pass }
func ends(m mancala.Move) bool         { return m.End != mancala.NotEnded }

// The lessons that several rule sets share.
var (
	sidesLesson     = Lesson{"sides", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a", sowsFirstPit}
	storeLesson     = Lesson{"store", "1,2,1,1,4,0/0/2,2,2,2,2,2/0 a", stores}
	extraTurnLesson = Lesson{"extra_turn", "2,1,1,3,4,2/2/3,3,3,3,3,3/2 a", movesAgain}
	takeRestLesson  = Lesson{"take_rest", "0,0,0,0,0,1/18/2,1,3,0,2,1/20 a", ends}
	keepRowLesson   = Lesson{"keep_row", "0,0,0,0,0,1/25/2,1,3,0,2,1/13 a", ends}
)

const captureLessonPosition = "2,2,0,2,1,3/4/3,1,2,6,1,2/5 a"

// The first lessons again, for rules in which a seed that lands on others is sown on. In these the right move does not.
var (
	quietSidesLesson     = Lesson{"sides", "4,4,4,4,0,4/2/4,4,4,4,4,4/2 a", sowsFirstPit}
	quietStoreLesson     = Lesson{"store", "1,0,1,0,4,0/0/2,0,2,2,2,2/0 a", stores}
	quietExtraTurnLesson = Lesson{"extra_turn", "1,0,0,3,0,2/2/0,3,3,3,3,3/2 a", movesAgain}
	relayLesson          = Lesson{"relay", "1,0,1,2,0,0/3/2,2,2,2,2,2/3 a", sowsOn}
)
