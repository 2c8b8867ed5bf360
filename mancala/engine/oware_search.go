package engine

import (
	"cmp"
)

const (
	owareMaxDepth = 100

	// owareStake is added to a win and taken from a loss, so that in play a sure
	// win comes before any hope of a larger one.
	owareStake    = 2 * owareTotal * searchUnit
	owareInfinity = 2 * owareStake

	// owareUnbanked is the worth of a seed that the endgame table only promises.
	// Being under searchUnit, it makes the side that is due seeds go and take them.
	owareUnbanked = searchUnit - 2
)

// owareSearcher is a selective search for Oware alone. It sees much further than
// a [searcher], and proves nothing. Its values are final store differences.
type owareSearcher struct {
	*searcher // for its limits and its path
	fitted    string
	cache     *selectiveCache
	endgames  *owareEndgames

	stake   int
	salt    uint64 // keeps apart cached values that must not be mixed
	known   int    // the most seeds that endgames covered when the search began
	trusted int    // with no more seeds than this, the table's value ends the search

	// onPath counts the path's boards by hash, which spares most looks along it.
	onPath [1 << 12]uint16
}

type owareChild struct {
	next              board
	gain, index, rank int32
}

// prepare readies a search of b, which follows the path.
func (s *owareSearcher) prepare(b board, stake int) {
	s.stake, s.known = stake, int(s.endgames.ready.Load())
	s.trusted, s.salt = s.known, uint64(stake+s.known)<<8
	clear(s.onPath[:])
	for _, earlier := range s.path {
		s.onPath[earlier.hash()>>52]++
	}
	if b.seeds() <= s.known {
		// Here repetition decides games, and only a search of this very history sees it.
		s.trusted = 0
		s.salt += b.hash() + uint64(len(s.path))<<32
	}
}

// answer is [searcher.answer] without proofs.
func (s *owareSearcher) answer(q searchQuery) searchAnswer {
	s.limits, s.stopped = q.limits, false
	s.recall(q.game, q.ply)
	p := q.game.At(q.ply)
	b, lead, stake := pack(p), storeLead(p, p.Turn()), owareStake
	if q.margin {
		stake = 0
	}
	s.prepare(b, stake)
	var buffer [owarePits]owareChild
	children := s.expand(&buffer, b, owarePits-q.played, true)
	s.enter(b)

	var last searchAnswer
	for depth := 1; depth <= min(q.limits.depth, owareMaxDepth); depth++ {
		a, best, leader := searchAnswer{}, -owareInfinity, 0
		for n := range children {
			c := &children[n]
			// Chance only parts near equals: this evaluation is finer than a whim.
			bias := q.bias[c.index] / 4
			value := s.final(q.outcome.Seeds)
			if n > 0 || !q.outcome.Exact {
				value = s.scout(c, lead, depth, best-bias, owareInfinity, n, 0)
			}
			if s.stopped && leader > 0 && q.played == 0 {
				return a
			} else if s.stopped {
				return last
			}
			if n == 0 {
				a.played = s.margin(value)
			}
			if value+bias > best {
				best, leader = value+bias, n
				a.pit, a.value = owarePits-int(c.index), s.margin(value)
			}
		}
		last, children = a, promote(children, leader, q)
	}
	return last
}

// final returns the value of a game that ends with that lead.
func (s *owareSearcher) final(lead int) int {
	return lead*searchUnit + cmp.Compare(lead, 0)*s.stake
}

// margin takes the stake out of a value.
func (s *owareSearcher) margin(value int) int {
	return value - value/owareStake*s.stake
}

func (s *owareSearcher) enter(b board) {
	s.path = append(s.path, b)
	s.onPath[b.hash()>>52]++
}

// guess returns what the mover may expect to gain from the seeds in play.
func (s *owareSearcher) guess(b board, seeds int) int {
	if seeds <= s.known {
		return int(s.endgames.values[owareRank(b)]) * owareUnbanked
	}
	return owareEstimate(s.fitted, b, seeds)
}

// expand lists the legal moves: index first, then by their gain, to which a
// careful order adds the look of the board that they leave.
func (s *owareSearcher) expand(list *[owarePits]owareChild, b board, first int, careful bool) []owareChild {
	n := 0
	for i := range owarePits {
		if !b.legal(i) {
			continue
		}
		next, gain := s.laps.sow(b, i)
		rank := gain * searchUnit
		if i == first {
			rank = owareInfinity
		} else if careful {
			rank -= s.guess(next, next.seeds())
		}
		at := n
		for n++; at > 0 && int(list[at-1].rank) < rank; at-- {
			list[at] = list[at-1]
		}
		list[at] = owareChild{next, int32(gain), int32(i), int32(rank)}
	}
	return list[:n]
}

// scout values move number n of a position. After the first, it begins by asking
// only whether the move beats alpha, at a depth that is less by reduction.
func (s *owareSearcher) scout(c *owareChild, lead, depth, alpha, beta, n, reduction int) int {
	since := s.since
	if c.gain > 0 {
		s.since = len(s.path)
	}
	lead = -lead - int(c.gain)
	value := alpha + 1
	if reduction > 0 {
		value = -s.search(c.next, lead, depth-1-reduction, -alpha-1, -alpha)
	}
	if value > alpha && n > 0 && beta > alpha+1 {
		if value = -s.search(c.next, lead, depth-1, -alpha-1, -alpha); value >= beta {
			s.since = since
			return value
		}
	}
	if value > alpha {
		value = -s.search(c.next, lead, depth-1, -beta, -alpha)
	}
	s.since = since
	return value
}

// search returns the value of b if that lies between alpha and beta, and
// otherwise a bound on it. The result means nothing once s.stopped is set.
func (s *owareSearcher) search(b board, lead, depth, alpha, beta int) int {
	s.count()
	seeds, hash := b.seeds(), b.hash()
	switch {
	case -lead > seeds || b.them == 0 && !b.canMove() || s.onPath[hash>>52] > 0 && s.arose(b):
		return s.final(lead + rowSum(b.us) - rowSum(b.them))
	case depth <= 0 || seeds <= s.trusted || s.stopped:
		return s.settle(b, lead, alpha, beta)
	}

	key := hash ^ (s.salt+uint64(lead))*0x9e3779b97f4a7c15
	entry, first := &s.cache[key>>45], -1
	if depth > 1 && entry.check == uint32(key>>13) {
		if entry.settles(depth, alpha, beta) {
			return int(entry.value)
		}
		first = int(entry.move >> 2)
	}
	if depth <= 4 && beta == alpha+1 && seeds > s.known && beta > -owareStake {
		// So far ahead, so near the horizon, the mover is unlikely to be caught.
		if value := lead*searchUnit + s.guess(b, seeds); value-(depth+1)*searchUnit*3/4 >= beta {
			return value
		}
	}

	var buffer [owarePits]owareChild
	children := s.expand(&buffer, b, first, depth > 1)
	s.enter(b)
	best, index := -owareInfinity, 0
	for n := range children {
		c, reduction := &children[n], 0
		if n > 0 && depth > 2 && c.gain == 0 {
			reduction = 1
			if n > 1 && depth > 5 {
				reduction = 2
			}
		}
		if value := s.scout(c, lead, depth, max(alpha, best), beta, n, reduction); value > best {
			if best, index = value, int(c.index); best >= beta {
				break
			}
		}
	}
	s.path = s.path[:len(s.path)-1]
	s.onPath[hash>>52]--

	if depth > 1 && !s.stopped {
		if best <= alpha && first >= 0 {
			index = first
		}
		*entry = selectiveEntry{uint32(key >> 13), int16(best), uint8(depth), uint8(index<<2) | uint8(boundOf(best, alpha, beta))}
	}
	return best
}

// arose reports whether b, which follows the path, is on it with the same side to move.
func (s *owareSearcher) arose(b board) bool {
	for i := len(s.path) - 2; i >= s.since; i -= 2 {
		if s.path[i] == b {
			return true
		}
	}
	return false
}

// settle values a position at the horizon, where only captures are played out.
func (s *owareSearcher) settle(b board, lead, alpha, beta int) int {
	seeds := b.seeds()
	if -lead > seeds {
		return s.final(lead + rowSum(b.us) - rowSum(b.them))
	}
	best := lead*searchUnit + s.guess(b, seeds)
	if seeds <= s.known {
		return best
	}
	for pits := occupied(b.us); pits != 0 && best < beta; pits &= pits - 1 {
		if next, gain := s.laps.sow(b, lowest(pits)); gain > 0 {
			best = max(best, -s.settle(next, -lead-gain, -beta, -max(alpha, best)))
		}
	}
	return best
}
