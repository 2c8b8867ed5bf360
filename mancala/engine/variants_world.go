package engine

// captureOpposite takes the seed at index i of the mover's row, and the seeds that face it,
// if it is alone and they are any.
func (v *variant) captureOpposite(b board, i int) (after board, gain int) {
	opposite := v.pits - 1 - i
	if taken := seedsAt(b.them, opposite); taken > 0 && seedsAt(b.us, i) == 1 {
		return board{b.us - 1<<(8*i), b.them - uint64(taken)<<(8*opposite)}, taken + 1
	}
	return b, 0
}

// endCongkak completes m, whose relays have left b and ended at index last.
func (v *variant) endCongkak(b board, last int, m variantMove) variantMove {
	if last < v.pits {
		var taken int
		b, taken = v.captureOpposite(b, last)
		m.gain += taken
	}
	// A player with an empty row passes.
	m.again = b.us != 0 && (m.again || b.them == 0)
	m.next, m.over = b, b == board{}
	if !m.again {
		m.next = board{b.them, b.us}
	}
	return m
}

func (v *variant) playMangala(b board, i int) variantMove {
	r := &v.relays[i][max(seedsAt(b.us, i)-1, 1)] // the first seed stays, unless it is alone
	b = board{b.us + r.us, b.them + r.them}
	last, taken := int(r.last), 0
	if last < v.pits {
		b, taken = v.captureOpposite(b, last)
	} else if theirs := last - v.pits; theirs < v.pits && seedsAt(b.them, theirs)%2 == 0 {
		taken = seedsAt(b.them, theirs)
		b.them &^= 0xff << (8 * theirs)
	}
	switch gain := int(r.stored) + taken; {
	case b.us == 0 || b.them == 0:
		return variantMove{gain: gain + rowSum(b.them) - rowSum(b.us), over: true}
	case last == 2*v.pits:
		return variantMove{next: b, gain: gain, again: true}
	default:
		return variantMove{next: board{b.them, b.us}, gain: gain}
	}
}
