package mancala

const owarePits = 6

var oware = ruleSet{
	name:        "oware",
	summary:     "Capture by making 2s and 3s in your opponent's row. 25 seeds win.",
	pits:        owarePits,
	seeds:       4,
	skipsStores: true,
	ends:        atMajority,
	feeding:     true,
	play:        playOware,
}

// playOware sows past both stores and the pit of origin, then captures the run
// of opposing 2s and 3s that ends at the last seed.
func playOware(p Position, m Move) (Position, Move) {
	origin := Place{m.Side, m.Pit}
	p.rows[m.Side][m.Pit-1] = 0
	at := origin
	for seeds := m.Seeds; seeds > 0; {
		at.Pit++
		if at.Pit > owarePits {
			at = Place{at.Side.Other(), 1}
		}
		if at != origin {
			p.rows[at.Side][at.Pit-1]++
			seeds--
		}
	}
	m.Last = at
	if at.Side == m.Side {
		return p, m
	}

	before, report := p, m
	for ; p.Seeds(at.Side, at.Pit) == 2 || p.Seeds(at.Side, at.Pit) == 3; at.Pit-- {
		p.capture(at, &m)
	}
	if p.inRow(at.Side) == 0 {
		p, m = before, report
		m.GrandSlam = true
	}
	return p, m
}
