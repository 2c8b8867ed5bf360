package engine

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"mancalabot/mancala"
)

// budget is the work that a review, a hint or a retry may do. It is counted in
// positions and not in time, so that the answer is the same on any machine.
type budget struct {
	proofs   int   // positions for the solver, in Kalah and Classic
	searches int   // positions for the search to a horizon
	cache    int64 // the most bytes for the solver's cache
	oware    int   // the most seeds at which Oware's endgame table is read
}

// mostPerSearch keeps a review with few unsolved positions from spending all its budget on them.
const mostPerSearch = 2 << 20

// never is the deadline of a search that only its count of positions ends.
var never = time.Unix(1<<40, 0)

// smallTableSeeds is what [smallTables] cover, in 2.7 MB each. A larger table takes
// as long to build as it saves a review.
const smallTableSeeds = 12

// smallTables are endgame tables for rows of bookPits, built when first needed and then kept.
var smallTables = [len(ruleSets)]func() *endgames{
	mancala.Classic: smallTable(mancala.Classic),
	mancala.Kalah:   smallTable(mancala.Kalah),
}

func smallTable(rules mancala.Rules) func() *endgames {
	return sync.OnceValue(func() *endgames {
		table := newEndgames(sowerFor(rules, bookPits))
		for table.seeds() < smallTableSeeds {
			_ = table.grow(context.Background(), 1) // it fails only if its context ends
		}
		return table
	})
}

// analyst proves what it can of positions, and estimates the rest. It starts with
// empty caches, so its answers depend only on the questions and their order.
//
// Once ctx has ended its answers mean nothing, so callers check ctx last.
type analyst struct {
	ctx      context.Context
	left     budget
	margin   bool // see [searchQuery]
	searcher *searcher
	probe    *probe // nil unless the rules are Kalah or Classic
}

// newAnalyst returns an analyst for p and the positions that follow it. It must be released.
func newAnalyst(ctx context.Context, p mancala.Position, allowed budget) *analyst {
	a := &analyst{ctx: ctx, left: allowed, margin: true}
	if p.Rules() == mancala.Oware {
		a.searcher = newSearcher(ctx, p, searchTableOware)
		a.searcher.endgames, a.searcher.cache = sharedOwareEndgames().upTo(ctx, allowed.oware), new(selectiveCache)
		a.searcher.selective, a.searcher.proofs = true, newOwareProofs()
		return a
	}
	a.searcher = newSearcher(ctx, p, searchTableMedium)
	if a.searcher.kazan != nil {
		a.searcher.selective, a.searcher.cache = true, new(selectiveCache)
	}
	if load := smallTables[p.Rules()]; load != nil {
		// A small search is quicker in a cache that the processor can hold.
		size := min(allowed.cache, int64(1)<<min(seedsInPlay(p)/2+p.Pits()+1, 40))
		var table *endgames
		if p.Pits() == bookPits && seedsInPlay(p) > 2*smallTableSeeds {
			table = load()
		}
		a.probe = newProbe(p.Rules(), p.Pits(), size, table, smallTableSeeds)
	}
	return a
}

// release gives a large cache back at once, or the next would be allocated beside it.
func (a *analyst) release() {
	a.searcher.release()
	if a.probe != nil && a.probe.prover.cache.size > hintBudget.cache {
		a.probe = nil
		debug.FreeOSMemory()
	}
}

// ask has the solver find whether s is worth value, and reports whether that many positions were enough.
func (a *analyst) ask(s *spot, value, positions int) bool {
	if a.probe == nil || positions <= 0 {
		return false
	}
	found, err := a.probe.atLeast(a.ctx, s.position, value, uint64(positions))
	a.left.proofs -= int(found.positions)
	switch {
	case err != nil || found.answer == probeSpent:
		return false
	case found.answer == probeYes:
		s.reach(found.pit, found.bound)
	default:
		s.most = min(s.most, found.bound)
	}
	return true
}

// prove finds who wins each position, which is much the cheaper question, and
// then by how much. It works backwards, since each proof is part of the one before.
func (a *analyst) prove(t trail) {
	reserve := a.left.proofs / 8
	for i := range slices.Backward(t) {
		for s := &t[i]; result(s.sure) != result(s.most); t.link() {
			if !a.ask(s, max(result(s.sure)+1, result(s.least)), (a.left.proofs-reserve)*2/3) {
				break
			}
		}
	}
	for i := range slices.Backward(t) {
		for s := &t[i]; !s.solved(); t.link() {
			// Most moves lose little, so the next value up is the likeliest limit.
			value := max(s.sure+2, s.least)
			if s.played == 0 && s.most <= 0 {
				value = s.most
			}
			if !a.ask(s, value, a.left.proofs-reserve/2) {
				return
			}
		}
	}
}

// search looks ahead from t[i], a position of g, with a part of the budget that is left.
func (a *analyst) search(g mancala.Game, t trail, i, parts int) searchAnswer {
	q := searchQuery{game: g, ply: t[i].ply, played: t[i].played, margin: a.margin}
	q.limits = searchLimits{searchMaxDepth, min(a.left.searches/parts, mostPerSearch), never}
	if q.played != 0 {
		q.outcome = Score{t.outcome(i).least, t.outcome(i).exact()}
	}
	answer := a.searcher.bestAnswer(q)
	a.left.searches -= a.searcher.nodes
	return answer
}

// estimate searches each position of t, a trail of g, that is not solved. That may solve it.
func (a *analyst) estimate(g mancala.Game, t trail) {
	for i := len(t) - 1; i >= 0 && a.ctx.Err() == nil; i-- {
		s := &t[i]
		if s.solved() {
			continue
		}
		s.guess = a.search(g, t, i, i+1)
		switch {
		case s.guess.proved:
			s.solve(Solution{Value: searchSeeds(s.guess.value), Pit: s.guess.pit})
			if s.played != 0 && !s.guess.playedGuessed {
				played := Score{Seeds: searchSeeds(s.guess.played)}.seenBy(s.position.Turn()).seenBy(t[i+1].position.Turn())
				t[i+1].span = span{played.Seeds, played.Seeds}
			}
			t.link()
		case s.guess.pit != s.pit && s.guess.pit != s.played && !a.keepsResult(s, s.guess.pit):
			s.guess.pit = s.pit
		}
	}
}

// keepsResult reports whether pit can be advised in place of one that is proved to win or draw.
func (a *analyst) keepsResult(s *spot, pit int) bool {
	if a.probe == nil || s.sure < 0 {
		return true
	}
	g, _, err := mancala.NewGame(s.position).Play(pit)
	return err == nil && a.secures(newTrail(g, 0), result(s.sure))
}

// secures reports whether the move played at t[0] is proved to be worth
// value. It asks the solver, with half the budget that is left.
func (a *analyst) secures(t trail, value int) bool {
	if known := t.outcome(0); known.least < value && value <= known.most {
		question := value
		if t[0].position.Turn() != t[1].position.Turn() {
			question = 1 - value
		}
		a.ask(&t[1], question, a.left.proofs/2)
	}
	return t.outcome(0).least >= value
}

// advise returns the best move in the last position of g, which is unfinished.
func (a *analyst) advise(g mancala.Game) Advice {
	t := newTrail(g, g.Len())
	a.prove(t)
	a.estimate(g, t)
	s := &t[0]
	if guess := searchSeeds(s.guess.value); !s.solved() && (guess > s.sure || s.sure < 0) {
		return Advice{s.guess.pit, Score{s.clamp(guess), false}}
	}
	return Advice{s.pit, Score{s.sure, s.solved()}}
}
