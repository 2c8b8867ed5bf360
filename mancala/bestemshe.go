package mancala

var bestemshe = ruleSet{
	name:        "bestemshe",
	summary:     "Capture by making even pits in your opponent's row. 26 seeds win.",
	pits:        5,
	seeds:       5,
	skipsStores: true,
	ends:        atMajority,
	play:        playBestemshe,
}

// playBestemshe sows past both stores, and captures an opposing pit that the last seed makes even. The first seed
// stays, unless it is alone. A seed that enters a tuzdyk goes to its owner's store.
func playBestemshe(p Position, m Move) (Position, Move) {
	left := min(m.Seeds-1, 1)
	p.rows[m.Side][m.Pit-1] = uint8(left)
	at := Place{m.Side, m.Pit}
	for range m.Seeds - left {
		at.Pit++
		if at.Pit > p.Pits() {
			at = Place{at.Side.Other(), 1}
		}
		switch {
		case at.Pit != int(p.tuzdyks[at.Side]):
			p.rows[at.Side][at.Pit-1]++
		case at.Side == m.Side:
			m.Given++
		default:
			m.Stored++
		}
	}
	p.stores[m.Side] += uint8(m.Stored)
	p.stores[m.Side.Other()] += uint8(m.Given)
	m.Last = at
	if seeds := p.Seeds(at.Side, at.Pit); at.Side != m.Side && seeds > 0 && seeds%2 == 0 {
		p.capture(at, &m)
	}
	return p, m
}
