package view

import (
	"fmt"
	"strconv"
	"strings"

	"mancalabot/mancala"
)

// upright draws the board in Unicode emoji, on end so that it fits a phone. The first player's pits run
// down the left to their store, and the second player's up the right to theirs.
//
// Every line has a one-character label and the same number of emoji, so the columns line up in any font.
func upright(p mancala.Position, storeLabel string) string {
	digits := 2
	for pit := 1; pit <= p.Pits(); pit++ {
		digits = max(digits, len(strconv.Itoa(max(p.Seeds(mancala.A, pit), p.Seeds(mancala.B, pit)))))
	}
	var b strings.Builder
	store := func(side mancala.Side) {
		count, spare := keycaps(p.Store(side), 2*digits+1)
		pad := SideMarks[side]
		fmt.Fprintf(&b, "`·` %s%s%s %s", strings.Repeat(pad, spare/2), count, strings.Repeat(pad, spare-spare/2), storeLabel)
	}
	store(mancala.B)
	b.WriteByte('\n')
	for pit := 1; pit <= p.Pits(); pit++ {
		facing := p.Pits() + 1 - pit
		left, leftPad := uprightPit(p, mancala.A, pit, digits)
		right, rightPad := uprightPit(p, mancala.B, facing, digits)
		fmt.Fprintf(&b, "`%d` %s%s🟫%s%s `%d`\n", pit, leftPad, left, right, rightPad, facing)
	}
	store(mancala.A)
	return b.String()
}

// uprightPit returns a pit's count, or a cross for a tuzdyk, and its owner's marks to fill the rest of the cells.
func uprightPit(p mancala.Position, side mancala.Side, pit, cells int) (count, pad string) {
	if pit == p.Tuzdyk(side) {
		return "❎", strings.Repeat(SideMarks[side.Other()], cells-1)
	}
	count, spare := keycaps(p.Seeds(side, pit), cells)
	return count, strings.Repeat(SideMarks[side], spare)
}

// keycaps writes n in emoji, and returns how many of the given cells that leaves.
func keycaps(n, cells int) (emoji string, spare int) {
	digits := strconv.Itoa(n)
	for _, digit := range digits {
		emoji += string(digit) + "\ufe0f\u20e3"
	}
	return emoji, cells - len(digits)
}
