package mancala

// playSimple sows a pit. Where the last seed falls does not matter.
func (p *Position) playSimple(m *Move) {
	p.sow(Place{m.Side, m.Pit}, m)
}
