package words

import (
	"slices"
	"strings"

	"mancalabot/mancala"
)

const (
	sowing    = "Pick one of your pits and sow its seeds counter-clockwise, one in each pit and your own store. Skip your opponent's store."
	extraTurn = "If your last seed lands in your store, move again."
	keepRow   = "The game ends when either row is empty. Each player keeps the seeds left in their own row."
	winning   = "The player with more seeds in their store wins. Equal stores are a draw."
)

var lessons = map[mancala.Rules]struct {
	summary string
	points  []string
}{
	mancala.Classic: {
		"Extra turns and captures. Whoever's row empties first takes the seeds left.",
		[]string{
			sowing,
			extraTurn,
			"If it lands in an empty pit of yours, capture the seeds in the pit opposite. Your last seed stays where it is.",
			"The game ends when either row is empty. The player whose row is empty takes all the seeds left in the other.",
			"So beware: a capture that empties your opponent's row gives them all the seeds in yours.",
			winning,
		},
	},
	mancala.Kalah: {
		"Extra turns and captures. At the end, each player keeps their own row.",
		[]string{
			sowing,
			extraTurn,
			"If it lands in an empty pit of yours and the pit opposite holds seeds, capture them and your last seed too.",
			keepRow,
			winning,
		},
	},
	mancala.Simple: {
		"Just sow: no captures and no extra turns.",
		[]string{
			sowing,
			"Then it is your opponent's turn. There are no captures and no extra turns.",
			keepRow,
			winning,
		},
	},
	mancala.Avalanche: {
		"Land in a pit that holds seeds, lift them all and keep sowing.",
		[]string{
			sowing,
			extraTurn,
			"If it lands in a pit that holds seeds, on either side, lift them all and sow on. That is a relay.",
			"If it lands in an empty pit, your turn ends. There are no captures.",
			keepRow,
			winning,
		},
	},
	mancala.Oware: {
		"Capture by making 2s and 3s in your opponent's row. 25 seeds win.",
		[]string{
			"Pick one of your pits and sow its seeds counter-clockwise, one in each pit. Skip both stores and the pit you started from.",
			"If your last seed makes 2 or 3 in an opposing pit, capture it, with the unbroken run of opposing 2s and 3s just before it.",
			"A move that would capture your opponent's whole row is allowed, but captures nothing.",
			"If your opponent's row is empty, you must feed them: play a move that reaches it.",
			"The game ends when a store passes 24, a player cannot feed the other, or a position repeats. Each player keeps their own row.",
			winning,
		},
	},
}

// Title returns the rule set's name for a heading: "Classic".
func Title(rules mancala.Rules) string {
	name := rules.String()
	return strings.ToUpper(name[:1]) + name[1:]
}

// Summary says what sets the rules apart, in one line of at most 85 characters.
func Summary(rules mancala.Rules) string { return lessons[rules].summary }

// Rules teaches the whole rule set in four to six short points.
func Rules(rules mancala.Rules) []string { return slices.Clone(lessons[rules].points) }
