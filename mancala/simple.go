package mancala

var simple = ruleSet{
	name:    "simple",
	summary: "Just sow: no captures and no extra turns.",
	play:    playSimple,
}

// playSimple sows a pit. Where the last seed falls does not matter.
func playSimple(p Position, m Move) (Position, Move) {
	p.sow(Place{m.Side, m.Pit}, &m)
	return p, m
}
