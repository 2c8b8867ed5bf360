package engine

// scout values move number n of a position. After the first, it begins by asking
// only whether the move beats alpha, at a depth that is less by reduction.
func (s *kazanSearcher) scout(c *kazanChild, lead, depth, alpha, beta, n, reduction int) int {
	lead = -lead - int(c.gain)
	if reduction > 0 {
		if value := -s.search(c.next, lead, depth-1-reduction, -alpha-1, -alpha); value <= alpha {
			return value
		}
	}
	if n > 0 && beta > alpha+1 {
		if value := -s.search(c.next, lead, depth-1, -alpha-1, -alpha); value <= alpha || value >= beta {
			return value
		}
	}
	return -s.search(c.next, lead, depth-1, -beta, -alpha)
}

// search returns the value of b if that lies between alpha and beta, and
// otherwise a bound on it. The result means nothing once s.stopped is set.
func (s *kazanSearcher) search(b kazanBoard, lead, depth, alpha, beta int) int {
	s.count()
	switch {
	case s.over(b, lead):
		return s.final(b.swept(lead))
	case depth <= 0 || s.stopped:
		return s.settle(b, lead, alpha, beta)
	}
	if depth <= 4 && beta == alpha+1 && beta > -kazanStake {
		// So far ahead, so near the horizon, the mover is unlikely to be caught.
		if value := lead*searchUnit + s.network.estimate(b); value-(depth+1)*searchUnit*3/2 >= beta {
			return value
		}
	}

	key := b.hash() ^ (s.salt+uint64(lead))*0x9e3779b97f4a7c15
	entry, first := &s.cache[key>>45], -1
	if depth > 1 && entry.check == uint32(key>>13) {
		if entry.settles(depth, alpha, beta) {
			return int(entry.value)
		}
		first = int(entry.move >> 2)
	}

	var buffer [kazanPits]kazanChild
	children := s.expand(&buffer, b, first, depth > 1)
	s.earlier = append(s.earlier, b)
	best, index := -kazanInfinity, 0
	for n := range children {
		c, reduction := &children[n], 0
		if n > 0 && depth > 2 {
			reduction = 1
			if n > 2 && depth > 4 {
				reduction = 2
			}
		}
		if value := s.scout(c, lead, depth, max(alpha, best), beta, n, reduction); value > best {
			if best, index = value, int(c.index); best >= beta {
				break
			}
		}
	}
	s.earlier = s.earlier[:len(s.earlier)-1]

	if depth > 1 && !s.stopped {
		if best <= alpha && first >= 0 {
			index = first
		}
		*entry = selectiveEntry{uint32(key >> 13), int16(best), uint8(depth), uint8(index<<2) | uint8(boundOf(best, alpha, beta))}
	}
	return best
}

// settle values an unfinished position at the horizon, where only captures are played out.
func (s *kazanSearcher) settle(b kazanBoard, lead, alpha, beta int) int {
	best := lead*searchUnit + s.network.estimate(b)
	for i := 0; i < s.pits && best < beta; i++ {
		// Only a last seed in the other row can capture. An empty pit's landing is 0 too.
		if s.kazan.sowings[i][b.at(i)].landing == 0 {
			continue
		}
		switch next, gain, captured := s.kazan.sow(b, i); {
		case !captured:
		case next.ends(-lead - gain):
			best = max(best, -s.final(next.swept(-lead-gain)))
		default:
			s.count()
			best = max(best, -s.settle(next, -lead-gain, -beta, -max(alpha, best)))
		}
	}
	return best
}
