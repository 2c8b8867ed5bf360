package engine

import (
	"cmp"
	"slices"

	"mancalabot/mancala"
)

const (
	kazanMaxDepth = 100

	// kazanStake is added to a win and taken from a loss, so that in play a sure
	// win comes before any hope of a larger one.
	kazanStake    = 2 * kazanTotal * searchUnit
	kazanInfinity = 2 * kazanStake
)

// kazanSearcher searches a kazan game. Its values are final store differences.
//
// Without a cache it looks at every move to the same depth, and can prove a value.
// With one it is selective: it sees much further, and proves nothing.
type kazanSearcher struct {
	*searcher // for its limits, its moves and its network
	cache     *selectiveCache
	stake     int
	salt      uint64 // keeps apart cached values that must not be mixed

	// earlier holds the positions that led to the one being searched, and could arise again.
	earlier []kazanBoard
}

type kazanChild struct {
	next     kazanBoard
	gain     int16
	index    uint8
	captured bool
	rank     int32
}

// answer is [searcher.answer] for a kazan game.
func (s *kazanSearcher) answer(q searchQuery) searchAnswer {
	s.limits, s.stopped = q.limits, false
	p := q.game.At(q.ply)
	b, lead := packKazan(p), storeLead(p, p.Turn())
	if s.cache != nil && !q.margin {
		s.stake = kazanStake
	}
	s.salt = uint64(s.rules)<<32 + uint64(s.stake)<<9
	s.recall(q.game, q.ply)
	var buffer [kazanPits]kazanChild
	children := s.expand(&buffer, b, q.played-1, true)

	var last searchAnswer
	for depth := 1; depth <= min((q.limits.depth+1)/2, kazanMaxDepth) && !last.proved; depth++ {
		a, best, leader := searchAnswer{proved: s.cache == nil}, -kazanInfinity, 0
		for n := range children {
			c := &children[n]
			bias, value, proved := q.bias[c.index], s.final(q.outcome.Seeds), true
			switch {
			case n == 0 && q.outcome.Exact:
			case s.cache == nil:
				value, proved = s.prove(c, lead, depth, best-bias, kazanInfinity)
			default:
				bias /= 4 // chance only parts near equals
				value = s.scout(c, lead, depth, best-bias, kazanInfinity, n, 0)
			}
			// The first depth is always finished, however many captures it plays out.
			if s.stopped && depth > 1 {
				if leader == 0 || q.played != 0 {
					return last
				}
				a.proved = false
				return a
			}
			a.proved = a.proved && proved
			margin := value - value/kazanStake*s.stake
			if n == 0 {
				a.played = margin
			}
			if value+bias > best {
				best, leader = value+bias, n
				a.pit, a.value = int(c.index)+1, margin
			}
		}
		last, children = a, promote(children, leader, q)
	}
	return last
}

// recall notes the position after that many moves of g, and those before it that have the same stores.
func (s *kazanSearcher) recall(g mancala.Game, ply int) {
	s.earlier = s.earlier[:0]
	for i, seeds := ply, seedsInPlay(g.At(ply)); i >= 0 && seedsInPlay(g.At(i)) == seeds; i-- {
		s.earlier = append(s.earlier, packKazan(g.At(i)))
	}
	slices.Reverse(s.earlier)
}

// over reports whether the game ends on b, which follows the earlier positions.
func (s *kazanSearcher) over(b kazanBoard, lead int) bool {
	if b.ends(lead) {
		return true
	}
	// No seed can go all the way round past a tuzdyk, and none comes back from a store.
	if (b.usEnd|b.themEnd)>>8 != 0 {
		return false
	}
	ours, theirs := b.rows()
	for i := len(s.earlier) - 2; i >= 0; i -= 2 {
		if s.earlier[i] == b {
			return true
		}
		if us, them := s.earlier[i].rows(); us+them != ours+theirs {
			break
		}
	}
	return false
}

// final returns the value of a game that ends with that lead.
func (s *kazanSearcher) final(lead int) int {
	return lead*searchUnit + cmp.Compare(lead, 0)*s.stake
}

// guess returns what the mover may expect to gain from the seeds in play.
func (s *kazanSearcher) guess(b kazanBoard) int {
	if s.network == nil {
		return 0
	}
	return s.network.estimate(b)
}

// expand lists the legal moves: index first, then by their gain, to which a
// careful order adds the look of the board that they leave.
func (s *kazanSearcher) expand(list *[kazanPits]kazanChild, b kazanBoard, first int, careful bool) []kazanChild {
	n := 0
	for i := range s.pits {
		if b.at(i) == 0 {
			continue
		}
		next, gain, captured := s.kazan.sow(b, i)
		rank := gain * searchUnit
		if i == first {
			rank = kazanInfinity
		} else if careful {
			rank -= s.guess(next)
		}
		at := n
		for n++; at > 0 && int(list[at-1].rank) < rank; at-- {
			list[at] = list[at-1]
		}
		list[at] = kazanChild{next, int16(gain), uint8(i), captured, int32(rank)}
	}
	return list[:n]
}

// prove returns the value of a move if that lies between alpha and beta, and otherwise a bound on it.
// It is proved when no estimate had a part in it. The result means nothing once s.stopped is set.
func (s *kazanSearcher) prove(c *kazanChild, lead, depth, alpha, beta int) (value int, proved bool) {
	s.count()
	b := c.next
	lead += int(c.gain)
	ours, theirs := b.rows()
	switch least, most := (lead-ours-theirs)*searchUnit, (lead+ours+theirs)*searchUnit; {
	case s.over(b, -lead):
		return -b.swept(-lead) * searchUnit, true
	case most <= alpha:
		return most, true
	case least >= beta:
		return least, true
	case depth <= 1 || s.stopped:
		return lead*searchUnit - s.guess(b), false
	}
	var buffer [kazanPits]kazanChild
	replies := s.expand(&buffer, b, -1, depth > 2)
	s.earlier = append(s.earlier, b)
	value, proved = kazanInfinity, true
	for n := range replies {
		reply, sure := s.prove(&replies[n], -lead, depth-1, -min(beta, value), -alpha)
		if value, proved = min(value, -reply), proved && sure; value <= alpha {
			proved = sure
			break
		}
	}
	s.earlier = s.earlier[:len(s.earlier)-1]
	return value, proved
}
