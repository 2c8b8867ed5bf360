package words

import (
	"fmt"
	"strconv"

	"mancalabot/mancala"
)

// Move says in one sentence what who did. [Ending] tells of the game's end.
func Move(who string, m mancala.Move) string {
	sowed := fmt.Sprintf("%s sowed pit %d", who, m.Pit)
	if m.GrandSlam {
		return sowed + " but captured nothing, since a capture may not take the whole row."
	}
	deeds := []string{sowed}
	if m.Relays > 0 {
		deeds = append(deeds, "set off "+Count(m.Relays, "relay"))
		if m.Stored > 0 {
			deeds = append(deeds, "stored "+Count(m.Stored, "seed"))
		}
	}
	if m.Captured > 0 {
		deeds = append(deeds, capture(m))
	}
	if m.ExtraTurn {
		deeds = append(deeds, "earned an extra turn")
	}
	return list(deeds) + "."
}

func capture(m mancala.Move) string {
	var pits []string
	for _, pit := range m.CapturedFrom() {
		pits = append(pits, strconv.Itoa(pit))
	}
	from := "from the opponent's pit"
	if len(pits) > 1 {
		from += "s"
	}
	from += " " + list(pits)
	if m.TookLast {
		return fmt.Sprintf("captured %s: %d %s, plus the last one sown", Count(m.Captured, "seed"), m.Captured-1, from)
	}
	return fmt.Sprintf("captured %s %s", Count(m.Captured, "seed"), from)
}

// Ending says why m ended the game and who got the seeds left in the rows, or
// returns "" if play goes on. The names are indexed by side.
func Ending(names [2]string, rules mancala.Rules, m mancala.Move) string {
	mover, other := names[m.Side], names[m.Side.Other()]
	switch m.End {
	case mancala.RowEmptied:
		return rowEmptied(names, rules, m)
	case mancala.Majority:
		return mover + " captured more than half of the seeds." + kept(names, m)
	case mancala.CannotFeed:
		return fmt.Sprintf("%s ran out of seeds, and %s had no move that gives any back.", mover, other) + kept(names, m)
	case mancala.Repetition:
		return "The same position came up twice, which ends the game." + kept(names, m)
	default:
		return ""
	}
}

func rowEmptied(names [2]string, rules mancala.Rules, m mancala.Move) string {
	taker := mancala.A
	if m.Swept[mancala.B] > 0 {
		taker = mancala.B
	}
	left := Count(m.Swept[taker], "seed")
	switch {
	case m.Swept[taker] == 0:
		return "Both rows are empty."
	case rules != mancala.Classic:
		return names[taker.Other()] + " ran out of seeds." + kept(names, m)
	case taker == m.Side:
		return fmt.Sprintf("%s ran out of seeds first, and so by Classic rules took the %s left in %s's row.",
			names[taker], left, names[taker.Other()])
	}
	return fmt.Sprintf("That capture emptied %[1]s's row. In Classic, the player with the empty row takes what is left, so %[1]s got the %[2]s in %[3]s's row.",
		names[taker], left, names[m.Side])
}

// kept returns a further sentence on each side keeping their own row, if needed.
func kept(names [2]string, m mancala.Move) string {
	var parts []string
	for side, seeds := range m.Swept {
		if seeds > 0 {
			parts = append(parts, names[side]+" kept the "+Count(seeds, "seed"))
		}
	}
	switch len(parts) {
	case 0:
		return ""
	case 1:
		return " " + parts[0] + " left in their own row."
	}
	return " " + list(parts) + " left in their own rows."
}
