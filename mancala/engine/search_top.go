package engine

import "time"

func (s *searcher) release() { s.table.release() }

// bestAnswer is [searcher.answer] with whatever else the searcher has.
func (s *searcher) bestAnswer(q searchQuery) searchAnswer {
	if best, ok := s.solution(q); ok {
		return s.solvedAnswer(q, best)
	}
	return s.searchedAnswer(q)
}

func (s *searcher) solution(q searchQuery) (Solution, bool) {
	if s.proofs == nil {
		return s.book.find(q.game.At(q.ply))
	}
	s.recall(q.game, q.ply)
	return s.proofs.solve(s.ctx, q.game.At(q.ply), s.path)
}

func (s *searcher) solvedAnswer(q searchQuery, best Solution) searchAnswer {
	s.nodes = 0
	value := best.Value * searchUnit
	a := searchAnswer{pit: best.Pit, value: value, played: value, proved: true}
	switch {
	case q.played == 0 || q.played == best.Pit:
	case q.outcome.Exact:
		a.played = q.outcome.Seeds * searchUnit
	default:
		// Estimates err alike, so the move played is measured against another
		// estimate, and not against the exact value.
		guess := s.searchedAnswer(q)
		a.played, a.playedGuessed = value-(guess.value-guess.played), true
	}
	return a
}

// searchedAnswer leaves a position that it cannot soon prove to a selective search, if it has one.
func (s *searcher) searchedAnswer(q searchQuery) searchAnswer {
	if !s.selective {
		return s.answer(q)
	}
	// Few positions can be proved, and hardly any far from the end.
	brief, parts := q, 32
	if q.outcome.Exact {
		parts = 2
	} else if seedsInPlay(q.game.At(q.ply)) <= owareEndgameSeeds {
		parts = 4
	}
	brief.limits.nodes /= parts
	if !q.limits.deadline.Equal(never) {
		brief.limits.deadline = time.Now().Add(time.Until(q.limits.deadline) / time.Duration(parts))
	}
	if a := s.answer(brief); a.proved {
		return a
	}
	cache := s.cache
	if cache == nil {
		cache, _ = selectiveCaches.Get().(*selectiveCache)
		defer selectiveCaches.Put(cache)
	}
	// Starting from a multiple of searchPoll leaves enough nodes for the first depth.
	s.nodes -= s.nodes % searchPoll
	if s.kazan != nil {
		return (&kazanSearcher{searcher: s, cache: cache}).answer(q)
	}
	deep := owareSearcher{searcher: s, fitted: owareFitted, cache: cache, endgames: s.endgames}
	return deep.answer(q)
}
