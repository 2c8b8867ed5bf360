package view

import (
	"fmt"
	"strings"

	"mancalabot/mancala"
)

// examples has one move for each rule set that shows what sets it apart. The rules themselves supply the result.
var examples = map[mancala.Rules]struct {
	position string
	pit      int
	moral    string
}{
	mancala.Classic:   {"1,0,2/0/2,4,1/0 a", 1, "The seed lands in Blue's empty pit 2, and captures the 4 opposite."},
	mancala.Kalah:     {"1,0,2/0/2,4,1/0 a", 1, "The seed lands in Blue's empty pit 2, and goes to the store with the 4 opposite."},
	mancala.Simple:    {"2,2,3/0/2,2,2/0 a", 3, "One seed goes in Blue's store, and two go on into Red's row."},
	mancala.Avalanche: {"1,1,0/0/2,2,2/0 a", 1, "The seed joins the one in pit 2. Both are sown on, ending in the store, so Blue moves again."},
	mancala.Oware:     {"4,4,4,4,4,2/4/1,2,5,5,5,4/0 a", 6, "The seeds make 2 in Red's pit 1 and 3 in Red's pit 2, so Blue captures all 5."},
}

// Example shows one move of a rule set, before and after.
func Example(rules mancala.Rules, l Look) string {
	e := examples[rules]
	before, err := mancala.Parse(rules, e.position)
	if err != nil {
		panic(err)
	}
	after, move, err := before.Play(e.pit)
	if err != nil {
		panic(err)
	}
	if _, ok := l.Own.Board(after, &move); !ok { // both boards in one style
		l.Own = nil
	} else if _, ok := l.Own.Board(before, nil); !ok {
		l.Own = nil
	}
	text := Lines(fmt.Sprintf("\n**Example.** Blue sows pit %d.", e.pit), l.draw(before, nil), e.moral, l.draw(after, &move))
	return strings.ReplaceAll(text, "\n# ", "\n") // at heading size, too large for an embed on a phone
}
