package mancala

var togyzkumalak = ruleSet{
	name:        "togyzkumalak",
	summary:     "Capture by making even pits. Making a 3 wins that pit for good. 82 seeds win.",
	pits:        9,
	seeds:       9,
	skipsStores: true,
	ends:        atMajority,
	tuzdyks:     true,
	play:        playTogyzkumalak,
}

// playTogyzkumalak is a Bestemshe move, in which a last seed that makes 3 in an opposing pit can make it a tuzdyk.
// A player has at most one. It cannot be the last pit, or have the same number as the opponent's.
func playTogyzkumalak(p Position, m Move) (Position, Move) {
	p, m = playBestemshe(p, m)
	them, pit := m.Side.Other(), m.Last.Pit
	if m.Last.Side == them && p.Seeds(them, pit) == 3 && p.tuzdyks[them] == 0 && pit != p.Pits() && pit != p.Tuzdyk(m.Side) {
		p.capture(m.Last, &m)
		p.tuzdyks[them], m.Tuzdyk = uint8(pit), true
	}
	return p, m
}
