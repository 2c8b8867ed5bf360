package mancala

const (
	owarePits  = 6
	owareSeeds = 4
	owareTotal = 2 * owarePits * owareSeeds
)

// playOware sows past both stores and the pit of origin, then captures the run
// of opposing 2s and 3s that ends at the last seed.
func (p *Position) playOware(m *Move) {
	origin := Place{m.Side, m.Pit}
	p.rows[m.Side][m.Pit-1] = 0
	at := origin
	for seeds := m.Seeds; seeds > 0; {
		if at.Pit++; at.Pit > owarePits {
			at = Place{at.Side.Other(), 1}
		}
		if at != origin {
			p.rows[at.Side][at.Pit-1]++
			seeds--
		}
	}
	m.Last = at
	if at.Side == m.Side {
		return
	}

	before, report := *p, *m
	for ; p.Seeds(at.Side, at.Pit) == 2 || p.Seeds(at.Side, at.Pit) == 3; at.Pit-- {
		p.capture(at, m)
	}
	if p.inRow(at.Side) == 0 {
		*p, *m = before, report
		m.GrandSlam = true
	}
}

// starves reports whether sowing pit would leave the opponent's row empty.
func (p *Position) starves(pit int) bool {
	return pit+p.Seeds(p.turn, pit) <= owarePits && p.inRow(p.turn.Other()) == 0
}

func (p *Position) owareEnding() End {
	if max(p.stores[A], p.stores[B]) > owareTotal/2 {
		return Majority
	}
	for pit := 1; pit <= owarePits; pit++ {
		if p.refusal(pit) == nil {
			return NotEnded
		}
	}
	return CannotFeed
}
