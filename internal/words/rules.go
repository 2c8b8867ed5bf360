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

// Sample is one move, by Blue against Red, that shows what sets a rule set apart.
type Sample struct {
	Position string
	Pit      int
	Moral    string
}

var lessons = map[mancala.Rules]struct {
	sample Sample
	points []string
}{
	mancala.Classic: {
		Sample{"1,0,2/0/2,4,1/0 a", 1, "The seed lands in Blue's empty pit 2, and captures the 4 opposite."},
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
		Sample{"1,0,2/0/2,4,1/0 a", 1, "The seed lands in Blue's empty pit 2, and goes to the store with the 4 opposite."},
		[]string{
			sowing,
			extraTurn,
			"If it lands in an empty pit of yours and the pit opposite holds seeds, capture them and your last seed too.",
			keepRow,
			winning,
		},
	},
	mancala.Simple: {
		Sample{"2,2,3/0/2,2,2/0 a", 3, "One seed goes in Blue's store, and two go on into Red's row."},
		[]string{
			sowing,
			"Then it is your opponent's turn. There are no captures and no extra turns.",
			keepRow,
			winning,
		},
	},
	mancala.Avalanche: {
		Sample{"1,1,0/0/2,2,2/0 a", 1, "The seed joins the one in pit 2. Both are sown on, ending in the store, so Blue moves again."},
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
		Sample{"4,4,4,4,4,2/4/1,2,5,5,5,4/0 a", 6, "The seeds make 2 in Red's pit 1 and 3 in Red's pit 2, so Blue captures all 5."},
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
func Summary(rules mancala.Rules) string { return rules.Summary() }

// Example returns the move that goes with [Rules].
func Example(rules mancala.Rules) Sample { return lessons[rules].sample }

// Rules teaches the whole rule set in four to six short points.
func Rules(rules mancala.Rules) []string { return slices.Clone(lessons[rules].points) }
