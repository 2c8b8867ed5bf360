package terminal

import (
	"fmt"
	"strings"

	"mancalabot/mancala"
)

// draw returns the board as A sees it, so that seeds travel counter-clockwise.
// A cell has room for three digits, which is the most that any count needs.
func draw(p mancala.Position) string {
	n := p.Pits()
	var numbersB, rowB, rowA, numbersA string
	for pit := 1; pit <= n; pit++ {
		opposite := n + 1 - pit
		numbersB += fmt.Sprintf("%4d  ", opposite)
		rowB += fmt.Sprintf("%4d │", p.Seeds(mancala.B, opposite))
		rowA += fmt.Sprintf("%4d │", p.Seeds(mancala.A, pit))
		numbersA += fmt.Sprintf("%4d  ", pit)
	}
	rule := func(cells int, joint string) string {
		return strings.Repeat("─────"+joint, cells-1) + "─────"
	}
	return strings.Join([]string{
		"       " + numbersB + "← B's pits",
		"╭" + rule(n+2, "┬") + "╮",
		"│   B │" + rowB + "   A │",
		fmt.Sprintf("│%4d ├%s┤%4d │", p.Store(mancala.B), rule(n, "┼"), p.Store(mancala.A)),
		"│     │" + rowA + "     │",
		"╰" + rule(n+2, "┴") + "╯",
		"       " + numbersA + "← A's pits",
	}, "\n") + "\n"
}
