package engine

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"mancalabot/mancala"
)

const (
	searchUnit     = 64 // parts of a seed, in every value
	searchInfinity = 4 * maxSeeds * searchUnit

	// A move uses up 2 of the depth, or 1 if it earns another.
	searchMaxDepth = 240

	// searchPoll is the number of nodes between looks at the limits. Every
	// search gets that many, which is enough to finish the first depth.
	searchPoll = 1024
)

// searchLimits end a search when any one is reached.
type searchLimits struct {
	depth    int
	nodes    int
	deadline time.Time
}

// searcher is an alpha-beta search to a horizon, under any rule set.
//
// A value is what the side to move will gain on the other from the seeds still
// in play. It is proved when no estimate had a part in it.
type searcher struct {
	variant
	weights evalTerms
	network *kazanNetwork // in place of weights, in a kazan game
	table   *searchTable

	// Only a search at full strength has these.
	selective bool // it goes on from a brief try for a proof to an [owareSearcher], or a [kazanSearcher] with a cache
	book      book
	endgames  *owareEndgames
	proofs    *owareProofs
	cache     *selectiveCache // if nil, each search borrows one that others have filled

	ctx     context.Context
	limits  searchLimits
	nodes   int
	stopped bool

	// path holds, in Oware, the positions that led to the one being searched.
	// Only those from index since, after the last capture, can arise again.
	path  []board
	since int
}

// newSearcher returns a searcher for positions of p's rules and size. Its table
// must be released.
func newSearcher(ctx context.Context, p mancala.Position, size *searchTableSize) *searcher {
	set := &ruleSets[p.Rules()]
	s := &searcher{variant: variantOf(p), weights: set.weights, ctx: ctx}
	if set.network != nil {
		s.network, size = set.network(), searchTableSmall // a kazanSearcher does not use it
	}
	s.table = size.borrow()
	return s
}

// searchChild is a move and its place in the order of search.
type searchChild struct {
	variantMove
	index, rank int
}

// search returns the value of b if that lies between alpha and beta, and
// otherwise a bound on it. The result means nothing once s.stopped is set.
func (s *searcher) search(b board, lead, depth, alpha, beta int) (best int, proved bool) {
	if most := b.seeds() * searchUnit; most <= alpha {
		return most, true
	} else if -most >= beta {
		return -most, true
	}

	// In Oware a value depends on the path, unless a capture has just made every
	// earlier position unreachable. Only then may a proof be shared.
	shareable, entry := true, searchEntry{board: b, depth: uint8(depth)}
	if s.laps != nil {
		shareable, entry.lead = s.since == len(s.path), int8(lead)
	}
	if s.proofs != nil {
		if least, most := s.proofs.bounds(b, lead, s.path[s.since:]); least*searchUnit >= beta || least == most {
			return least * searchUnit, true
		} else if most*searchUnit <= alpha {
			return most * searchUnit, true
		}
	}
	first := -1
	if e := s.table.find(b, entry.lead); e != nil {
		value, sure := int(e.value), e.flags&searchProved != 0
		usable := sure && shareable || !sure && int(e.depth) >= depth
		atLeast, atMost := e.flags&searchAtLeast != 0, e.flags&searchAtMost != 0
		if usable && (atLeast && atMost || atLeast && value >= beta || atMost && value <= alpha) {
			return value, sure
		}
		first = int(e.best)
	}

	var buffer [mancala.MaxPits]searchChild
	children := s.children(buffer[:0], b, lead, first)
	best, proved = -searchInfinity, true
	for n := range children {
		c := &children[n]
		value, sure := s.scout(b, &c.variantMove, lead, depth, max(alpha, best), beta, n == 0)
		if s.stopped {
			return 0, false
		}
		proved = proved && sure
		if value > best {
			best, entry.best = value, uint8(c.index)
		}
		if value >= beta {
			proved = sure
			break
		}
	}

	entry.value = int16(best)
	if best > alpha {
		entry.flags |= searchAtLeast
	}
	if best < beta {
		entry.flags |= searchAtMost
	}
	switch {
	case proved && shareable:
		entry.flags |= searchProved
	case proved:
		entry.flags = 0 // taken for an estimate, it would spoil the next proof
	}
	s.table.put(entry)
	return best, proved
}

// children appends the legal moves: index first, then extra turns, then the
// largest gains, and of equals the nearest to the store.
func (s *searcher) children(list []searchChild, b board, lead, first int) []searchChild {
	for i := range s.pits {
		if !s.legal(b, i) {
			continue
		}
		c := searchChild{variantMove: s.play(b, i, lead), index: i}
		switch {
		case i == first:
			c.rank = 2 * maxSeeds
		case c.again && s.sower != nil:
			c.rank = maxSeeds
		case c.again:
			c.rank = maxSeeds + c.gain
		case c.gain > 1 || s.sower == nil:
			c.rank = c.gain
		}
		at := len(list)
		list = append(list, c)
		for ; at > 0 && list[at-1].rank < c.rank; at-- {
			list[at] = list[at-1]
		}
		list[at] = c
	}
	return list
}

// scout is [searcher.value], but unless the move is expected to be best it
// first asks the cheaper question of whether it beats alpha at all.
func (s *searcher) scout(b board, m *variantMove, lead, depth, alpha, beta int, expected bool) (int, bool) {
	if !expected && beta > alpha+1 {
		if value, proved := s.value(b, m, lead, depth, alpha, alpha+1); value <= alpha || value >= beta {
			return value, proved
		}
	}
	return s.value(b, m, lead, depth, alpha, beta)
}

// value is [searcher.search] for one move from b.
func (s *searcher) value(b board, m *variantMove, lead, depth, alpha, beta int) (value int, proved bool) {
	s.count()
	gain := m.gain * searchUnit
	switch {
	case m.over || s.stopped:
		return gain, true
	case m.again && depth <= 1:
		return gain + s.weights.estimate(m.next), false
	case m.again:
		value, proved = s.search(m.next, lead+m.gain, depth-1, alpha-gain, beta-gain)
		return gain + value, proved
	case s.laps != nil && m.gain == 0 && s.repeats(m.next):
		return (rowSum(m.next.them) - rowSum(m.next.us)) * searchUnit, true
	case depth <= 2:
		return gain - s.weights.estimate(m.next), false
	}
	length, since := len(s.path), s.since
	if s.laps != nil {
		s.path = append(s.path, b)
		if m.gain > 0 {
			s.since = len(s.path)
		}
	}
	value, proved = s.search(m.next, -lead-m.gain, depth-2, gain-beta, gain-alpha)
	s.path, s.since = s.path[:length], since
	return gain - value, proved
}

// count notes one more position searched, and now and then looks at the limits.
func (s *searcher) count() {
	if s.nodes++; s.nodes%searchPoll == 0 {
		s.poll()
	}
}

func (s *searcher) poll() {
	s.stopped = s.stopped || s.nodes >= s.limits.nodes || s.ctx.Err() != nil || !time.Now().Before(s.limits.deadline)
}

// repeats reports whether next, one quiet move on from the position being
// searched, has arisen before with the same side to move.
func (s *searcher) repeats(next board) bool {
	for i := len(s.path) - 1; i >= s.since; i -= 2 {
		if s.path[i] == next {
			return true
		}
	}
	return false
}

// recall sets the path to the positions that could recur after that many moves of g.
func (s *searcher) recall(g mancala.Game, ply int) {
	s.path, s.since = s.path[:0], 0
	if s.laps == nil {
		return
	}
	seeds := pack(g.At(ply)).seeds()
	for i := ply - 1; i >= 0 && pack(g.At(i)).seeds() == seeds; i-- {
		s.path = append(s.path, pack(g.At(i)))
	}
	slices.Reverse(s.path)
}

// evalTerms are what the evaluation sees of a board, or the weight of each.
// All but the last are the mover's count less the opponent's.
type evalTerms struct {
	seeds    int // seeds in the row
	occupied int // pits that hold seeds
	home     int // pits whose seeds would all stay in the row
	kept     int // seeds in those pits
	tempo    int // 1, for having the move
}

func evalRow(row uint64) (seeds, occupied, home, kept int) {
	const low, high, indexes = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x0706050403020100
	// Each sum sets a byte's top bit if its pit holds more than 0, or than its index.
	held := (row + low) & high
	stays := held &^ (row + (low - indexes))
	return rowSum(row), bits.OnesCount64(held), bits.OnesCount64(stays), rowSum(row & (stays >> 7 * 0xff))
}

// estimate guesses by how much the mover will win the seeds in play.
func (w *evalTerms) estimate(b board) int {
	seeds, occupied, home, kept := evalRow(b.us)
	theirSeeds, theirOccupied, theirHome, theirKept := evalRow(b.them)
	guess := w.seeds*(seeds-theirSeeds) + w.occupied*(occupied-theirOccupied) +
		w.home*(home-theirHome) + w.kept*(kept-theirKept) + w.tempo
	most := (seeds + theirSeeds) * searchUnit
	return max(-most, min(most, guess))
}
