package mancala

var classic = ruleSet{
	name:             "classic",
	summary:          "Extra turns and captures. Whoever's row empties first takes the seeds left.",
	puzzles:          true,
	emptyRowTakesAll: true,
	play:             playClassic,
}

// playClassic sows a pit. A last seed in the store earns another move; one in
// an empty pit of the mover's captures the pit opposite, and stays.
func playClassic(p Position, m Move) (Position, Move) {
	p.sow(Place{m.Side, m.Pit}, &m)
	m.ExtraTurn = m.Last.Pit == 0
	p.captureOpposite(&m)
	return p, m
}
