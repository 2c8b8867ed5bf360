package view

import (
	"fmt"
	"strings"

	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Example shows one move of a rule set, before and after.
func Example(rules mancala.Rules, l Look) string {
	e := words.Example(rules)
	before, err := mancala.Parse(rules, e.Position)
	if err != nil {
		panic(err)
	}
	after, move, err := before.Play(e.Pit)
	if err != nil {
		panic(err)
	}
	if _, ok := l.Own.Board(after, &move); !ok { // both boards in one style
		l.Own = nil
	} else if _, ok := l.Own.Board(before, nil); !ok {
		l.Own = nil
	}
	text := Lines(fmt.Sprintf("\n**Example.** Blue sows pit %d.", e.Pit), l.draw(before, nil), e.Moral, l.draw(after, &move))
	return strings.ReplaceAll(text, "\n# ", "\n") // at heading size, too large for an embed on a phone
}
