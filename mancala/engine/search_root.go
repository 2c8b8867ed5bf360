package engine

import (
	"math"
	"slices"

	"mancalabot/mancala"
)

// searchQuery asks for the best move in an unfinished position of a game.
type searchQuery struct {
	game   mancala.Game
	ply    int
	limits searchLimits

	// bias is added to the value of each index when choosing between them.
	bias [kazanPits]int

	// played, unless 0, is a pit to value as well as the best, which it is in a tie.
	played int
	// outcome, if exact, is what played is known to lead to, for its mover.
	outcome Score

	// margin asks a selective search for the largest lead, rather than the surest win.
	margin bool
}

// searchAnswer has final store differences for the mover, in searchUnit parts of a seed.
type searchAnswer struct {
	pit    int
	value  int
	played int
	proved bool
	// playedGuessed leaves played out of what is proved.
	playedGuessed bool
}

func (a searchAnswer) score() Score { return Score{searchSeeds(a.value), a.proved} }

func searchSeeds(value int) int { return int(math.Round(float64(value) / searchUnit)) }

// answer searches deeper and deeper, until it has a proof or reaches a limit,
// and returns the result of the last depth that it finished, or a move that has
// since beaten that one.
func (s *searcher) answer(q searchQuery) searchAnswer {
	s.limits, s.nodes, s.stopped = q.limits, 0, false
	if s.kazan != nil {
		return (&kazanSearcher{searcher: s}).answer(q)
	}
	s.recall(q.game, q.ply)
	p := q.game.At(q.ply)
	b, lead := pack(p), storeLead(p, p.Turn())
	children := s.children(nil, b, lead, s.pits-q.played)

	var last searchAnswer
	for depth := 1; depth <= q.limits.depth && !last.proved; depth += min(depth, 2) {
		a, best, leader := searchAnswer{proved: true}, -searchInfinity, 0
		for n := range children {
			c := &children[n]
			value, proved := (q.outcome.Seeds-lead)*searchUnit, true
			if n > 0 || !q.outcome.Exact {
				value, proved = s.scout(b, &c.variantMove, lead, depth, best-q.bias[c.index], searchInfinity, n == 0)
			}
			if s.stopped && leader > 0 && q.played == 0 {
				a.proved = false
				return a
			} else if s.stopped {
				return last
			}
			a.proved = a.proved && proved
			if n == 0 {
				a.played = lead*searchUnit + value
			}
			if biased := value + q.bias[c.index]; biased > best {
				best, leader = biased, n
				a.pit, a.value = s.pits-c.index, lead*searchUnit+value
			}
		}
		last, children = a, promote(children, leader, q)
	}
	return last
}

// promote puts the best move first for the next depth, or second to one that q needs a value for.
func promote[Child any](children []Child, leader int, q searchQuery) []Child {
	if front := min(q.played, 1); leader > front {
		c := children[leader]
		return slices.Insert(slices.Delete(children, leader, leader+1), front, c)
	}
	return children
}
