package engine

import (
	"maps"
	"testing"

	"mancalabot/mancala"
)

func builtOwareEndgames(seeds int) *owareEndgames {
	e := newOwareEndgames(seeds)
	e.build(seeds)
	return e
}

func TestOwareBoardsAreRankedWithoutGaps(t *testing.T) {
	next := 0
	for seeds := range 7 {
		eachOwareBoard(board{}, owareRing-1, seeds, func(b board) {
			if rank := owareRank(b); rank != next || b.seeds() != seeds {
				t.Fatalf("%x has rank %d, want %d with %d seeds", b, rank, next, seeds)
			}
			next++
		})
	}
	if size := len(newOwareEndgames(6).values); next != 18564 || size != next { // 18 choose 12
		t.Errorf("%d boards in a table of %d, want 18564", next, size)
	}
}

func TestOwareEndgamesAreWhatEverDeeperSearchesSettleOn(t *testing.T) {
	const most = 4
	var boards []board
	for seeds := 1; seeds <= most; seeds++ {
		eachOwareBoard(board{}, owareRing-1, seeds, func(b board) { boards = append(boards, b) })
	}
	var shallower, values map[board]int
	for values == nil || !maps.Equal(values, shallower) {
		shallower, values = values, map[board]int{}
		for _, b := range boards {
			best := -owareTotal
			if !b.canMove() {
				best = b.seeds()
				if b.us == 0 {
					best = -best
				}
			}
			for i := range owarePits {
				if b.legal(i) {
					next, gain := owareLaps().sow(b, i)
					best = max(best, gain-shallower[next])
				}
			}
			values[b] = best
		}
	}
	e := builtOwareEndgames(most)
	for b, want := range values {
		if got := int(e.values[owareRank(b)]); got != want {
			t.Fatalf("%x is worth %d, want %d", b, got, want)
		}
	}
}

func TestOwareEndingsAgreeWithPlainMinimax(t *testing.T) {
	random, compared, repetitions := seededRandom(2), 0, 0
	endgames, cache := builtOwareEndgames(4), new(selectiveCache)
	for range 60 {
		g := playedAtRandom(newGameOf(t, mancala.Oware, 6, 4), 1000, random)
		s := newSearcher(t.Context(), g.Start(), searchTableSmall)
		s.endgames = endgames
		for ply := g.Len() - 1; ply >= 0; ply-- {
			budget := 200
			want := plainValue(gameFrom(t, mancala.Oware, g.Start().String(), g.Moves()[:ply]), g.At(ply).Turn(), &budget)
			if budget < 0 {
				break
			}
			compared++
			if g.History()[g.Len()-1].End == mancala.Repetition {
				repetitions++
			}
			q := searchQuery{game: g, ply: ply, margin: true, limits: searchLimits{searchMaxDepth, 1 << 20, unhurried}}
			if got := s.bestAnswer(q).score(); got != (Score{want, true}) {
				t.Errorf("after %s: got %+v, want exactly %d", g.Moves()[:ply], got, want)
			}
			deep := owareSearcher{searcher: s, fitted: owareFitted, cache: cache, endgames: builtOwareEndgames(0)}
			if got := deep.answer(q).score(); got != (Score{want, false}) {
				t.Errorf("after %s: got %+v, want an estimate of %d", g.Moves()[:ply], got, want)
			}
		}
	}
	if compared < 20 || repetitions == 0 {
		t.Errorf("compared %d positions, %d of them from games that repeat", compared, repetitions)
	}
}

func TestOwareSearchBeatsTheGeneralOneOnEqualNodes(t *testing.T) {
	const games = 10
	random, endgames, cache, wins := seededRandom(1), builtOwareEndgames(6), new(selectiveCache), 0
	for n := range games {
		g, ours := playedAtRandom(newGameOf(t, mancala.Oware, 6, 4), 4, random), mancala.Side(n%2)
		s := newSearcher(t.Context(), g.Start(), searchTableSmall)
		deep := &owareSearcher{searcher: s, fitted: owareFitted, cache: cache, endgames: endgames}
		for !g.Position().Over() {
			answer := s.answer
			if g.Position().Turn() == ours {
				answer, s.nodes = deep.answer, 0
			}
			var err error
			if g, _, err = g.Play(answer(searchQuery{game: g, ply: g.Len(), limits: searchLimits{searchMaxDepth, searchPoll, unhurried}}).pit); err != nil {
				t.Fatal(err)
			}
		}
		if storeLead(g.Position(), ours) > 0 {
			wins++
		}
	}
	if wins < games*8/10 {
		t.Errorf("won %d of %d games", wins, games)
	}
}
