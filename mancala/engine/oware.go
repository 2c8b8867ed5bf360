package engine

import (
	"context"
	"time"

	"mancalabot/mancala"
)

// newTopSearcher returns a searcher at full strength, to be asked by
// [searcher.bestAnswer]. Its table must be released.
func newTopSearcher(ctx context.Context, p mancala.Position) *searcher {
	return levelStyles[MaxLevel].searcher(ctx, p)
}

// bestAnswer is [searcher.answer], except that a top searcher which cannot soon
// prove an Oware position leaves it to an [owareSearcher].
func (s *searcher) bestAnswer(q searchQuery) searchAnswer {
	if s.endgames == nil {
		return s.answer(q)
	}
	// Few positions can be proved, and hardly any far from the end.
	brief, parts := q, 32
	if q.outcome.Exact {
		parts = 2
	} else if pack(q.game.At(q.ply)).seeds() <= owareEndgameSeeds {
		parts = 4
	}
	brief.limits.nodes /= parts
	brief.limits.deadline = time.Now().Add(time.Until(q.limits.deadline) / time.Duration(parts))
	if a := s.answer(brief); a.proved {
		return a
	}
	cache, _ := owareCaches.Get().(*owareCache)
	defer owareCaches.Put(cache)
	// Starting from a multiple of searchPoll leaves enough nodes for the first depth.
	s.nodes -= s.nodes % searchPoll
	deep := owareSearcher{searcher: s, fitted: owareFitted, cache: cache, endgames: s.endgames}
	return deep.answer(q)
}
