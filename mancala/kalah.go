package mancala

var kalah = ruleSet{
	name:    "kalah",
	summary: "Extra turns and captures. At the end, each player keeps their own row.",
	puzzles: true,
	play:    playKalah,
}

// playKalah is a Classic move in which a capture takes the last seed too.
func playKalah(p Position, m Move) (Position, Move) {
	p, m = playClassic(p, m)
	if m.Captured > 0 {
		p.capture(m.Last, &m)
	}
	return p, m
}
