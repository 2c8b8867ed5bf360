package mancala

// playAvalanche sows on until a last seed falls in an empty pit or the store.
// It must stop, since every lap leaves a seed in the store.
func (p *Position) playAvalanche(m *Move) {
	p.sow(Place{m.Side, m.Pit}, m)
	for m.Last.Pit != 0 && p.Seeds(m.Last.Side, m.Last.Pit) > 1 {
		m.Relays++
		p.sow(m.Last, m)
	}
	m.ExtraTurn = m.Last.Pit == 0
}
