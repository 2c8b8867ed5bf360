package mancala

// playKalah is a Classic move in which a capture takes the last seed too.
func (p *Position) playKalah(m *Move) {
	p.playClassic(m)
	if m.Captured > 0 {
		p.capture(m.Last, m)
	}
}
