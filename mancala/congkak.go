package mancala

var congkak = ruleSet{
	name:    "congkak",
	summary: "Keep sowing from full pits, and capture from an empty pit of your own.",
	pits:    7,
	seeds:   7,
	unrated: true, // the first player can bank a majority in one turn
	ends:    atBothRowsEmpty,
	play:    playCongkak,
}

// playCongkak is an Avalanche move that can end with a capture, as in Kalah.
func playCongkak(p Position, m Move) (Position, Move) {
	p, m = playAvalanche(p, m)
	p.captureOpposite(&m)
	if m.Captured > 0 {
		p.capture(m.Last, &m)
	}
	return p, m
}
