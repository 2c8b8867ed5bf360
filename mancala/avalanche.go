package mancala

var avalanche = ruleSet{
	name:    "avalanche",
	summary: "Land in a pit that holds seeds, lift them all and keep sowing.",
	unrated: true, // the first player can bank a majority in one turn
	play:    playAvalanche,
}

// playAvalanche sows on until a last seed falls in an empty pit or the store.
// It must stop, since every lap leaves a seed in the store.
func playAvalanche(p Position, m Move) (Position, Move) {
	p.sow(Place{m.Side, m.Pit}, &m)
	for m.Last.Pit != 0 && p.Seeds(m.Last.Side, m.Last.Pit) > 1 {
		m.Relays++
		p.sow(m.Last, &m)
	}
	m.ExtraTurn = m.Last.Pit == 0
	return p, m
}
