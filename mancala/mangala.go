package mancala

var mangala = ruleSet{
	name:             "mangala",
	summary:          "Capture by making even pits. Whoever's row empties first takes the rest.",
	pits:             6,
	seeds:            4,
	emptyRowTakesAll: true,
	play:             playMangala,
}

// playMangala sows all but the first seed, which stays unless it is alone. A last seed captures an opposing pit that
// it makes even, and otherwise acts as in Kalah.
func playMangala(p Position, m Move) (Position, Move) {
	left := uint8(min(m.Seeds-1, 1))
	p.rows[m.Side][m.Pit-1] -= left
	p.sow(Place{m.Side, m.Pit}, &m)
	p.rows[m.Side][m.Pit-1] += left
	m.ExtraTurn = m.Last.Pit == 0
	p.captureOpposite(&m)
	if m.Captured > 0 || m.Last.Side != m.Side && p.Seeds(m.Last.Side, m.Last.Pit)%2 == 0 {
		p.capture(m.Last, &m)
	}
	return p, m
}
