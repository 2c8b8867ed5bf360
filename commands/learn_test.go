package commands

import (
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

func TestEveryLessonCanBeFailedAndPassed(t *testing.T) {
	fits := phoneCheck(t, english)
	for _, rules := range mancala.AllRules() {
		lessons := words.Lessons(rules)
		if len(lessons) < 3 || len(lessons) > 6 {
			t.Errorf("%v has %d lessons", rules, len(lessons))
		}
		for i, lesson := range lessons {
			legal, onward := mt.Must(mancala.Parse(rules, lesson.Position)).Legal(), map[string]int{}
			for _, l := range []view.Look{english, english.InWords(true)} {
				for _, pit := range append([]int{0}, legal...) {
					msg := mt.Must(lessonButton{rules, i, pit}.show(l)).Message
					sendable(t, msg)
					fits(lesson.Name, msg.Rows)
					onward[msg.Rows[0][0].Label]++
					if strings.Contains(msg.Content, "lesson.") {
						t.Errorf("%v %s shows a key: %s", rules, lesson.Name, msg.Content)
					}
				}
			}
			want := "Next"
			if i == len(lessons)-1 {
				want = "Play"
			}
			if onward[want] == 0 || len(legal) > 1 && onward["Try again"] == 0 {
				t.Errorf("%v %s leads to %v, want %q and a way to go wrong", rules, lesson.Name, onward, want)
			}
		}
	}
}
