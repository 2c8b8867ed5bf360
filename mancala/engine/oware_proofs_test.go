package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mancalabot/mancala"
)

// owareEnding returns an unfinished game that began with that many seeds in play, and has some moves behind it.
func owareEnding(seeds int, random *rand.Rand) mancala.Game {
	for {
		var rows [2][owarePits]int
		for range seeds {
			rows[random.IntN(2)][random.IntN(owarePits)]++
		}
		row := func(side int) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(rows[side]), "[]"), " ", ",") }
		store := owareTotal/2 - random.IntN(seeds+1)
		p, err := mancala.Parse(mancala.Oware, fmt.Sprintf("%s/%d/%s/%d a", row(0), store, row(1), owareTotal-seeds-store))
		if g := playedAtRandom(mancala.NewGame(p), random.IntN(40), random); err == nil && !g.Position().Over() {
			return g
		}
	}
}

// unhurriedAnalyst shares no strategies with other tests.
func unhurriedAnalyst(t *testing.T) *searcher {
	s := newSearcher(t.Context(), newGameOf(t, mancala.Oware, 6, 4).Start(), searchTableSmall)
	s.proofs = newOwareProofs()
	return s
}

func TestOwareProofsAgreeWithASearchOfEveryLine(t *testing.T) {
	random, aided := seededRandom(1), unhurriedAnalyst(t)
	plain := newSearcher(t.Context(), newGameOf(t, mancala.Oware, 6, 4).Start(), searchTableSmall)
	solved, spoiled, helped := 0, 0, 0
	for n := range 1200 {
		g := owareEnding(2+n%4, random)
		q := searchQuery{game: g, ply: g.Len(), limits: searchLimits{searchMaxDepth, 16 * searchPoll, unhurried}}
		best, ok := aided.solution(q)
		want, got := plain.answer(q), aided.answer(q)
		if !want.proved {
			if got.proved {
				helped++
			}
			continue
		}
		if ok {
			solved++
			q.played = best.Pit
			if then := plain.answer(q); best.Value*searchUnit != want.value || then.proved && then.played != want.value {
				t.Errorf("%v %s: got %+v, want %+v", g.Start(), g.Moves(), best, want.score())
			}
		} else if blind, ok := aided.proofs.solve(t.Context(), g.Position(), nil); ok && blind.Value*searchUnit != want.value {
			spoiled++
		}
		if got.proved && got.value != want.value {
			t.Errorf("%v %s: the strategies led a search to %+v, want %+v", g.Start(), g.Moves(), got.score(), want.score())
		}
	}
	if solved < 200 || spoiled < 5 || helped < 60 {
		t.Errorf("solved %d positions, left %d whose value their history changes, and helped a search to prove %d", solved, spoiled, helped)
	}
}

func TestOwareStrategiesGetWhatTheyPromise(t *testing.T) {
	random, s := seededRandom(2), unhurriedAnalyst(t)
	solved, repeated := 0, 0
	for n := range 900 {
		g := owareEnding(5+n%3, random)
		best, ok := s.solution(searchQuery{game: g, ply: g.Len()})
		if !ok {
			continue
		}
		solved++
		mover := g.Position().Turn()
		for _, side := range []mancala.Side{mancala.A, mancala.B} {
			line := g
			for p := line.Position(); !p.Over(); p = line.Position() {
				pit := p.Legal()[random.IntN(len(p.Legal()))]
				b := pack(p)
				// The other side mostly keeps to its strategy too, or it would seldom be a test.
				if p.Turn() == side || random.IntN(8) > 0 {
					pit = owarePits - int(s.proofs.strategies[owareStores{b.seeds(), storeLead(p, p.Turn())}].move[owareNode(b, roleMoving)/2])
				}
				line = played(t, line, pit)
			}
			if got := storeLead(line.Position(), mover); side == mover && got < best.Value || side != mover && got > best.Value {
				t.Errorf("%v %s: promised %+d, but %s gave %+d", g.Start(), g.Moves(), best.Value, line.Moves(), got)
			}
			if line.History()[line.Len()-1].End == mancala.Repetition {
				repeated++
			}
		}
	}
	if solved < 300 || repeated < 20 {
		t.Errorf("solved %d positions, and %d lines ended by repetition", solved, repeated)
	}
}

func TestOwareProofsFindNothingOnceCancelled(t *testing.T) {
	s, g := unhurriedAnalyst(t), gameFrom(t, mancala.Oware, owareProvedEnding, "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s.ctx = ctx
	if best, ok := s.solution(searchQuery{game: g}); ok || len(s.proofs.strategies) > 0 {
		t.Errorf("got %+v, and %d strategies", best, len(s.proofs.strategies))
	}
}

// owareProvedEnding is too long for a search to prove.
const owareProvedEnding = "1,1,0,1,0,1/21/0,1,1,0,1,0/20 a"

func TestOwareReviewIsExactWhereTheStrategiesMeet(t *testing.T) {
	g := playedAtRandom(gameFrom(t, mancala.Oware, owareProvedEnding, ""), 1, seededRandom(1))
	r, err := reviewWithin(t.Context(), g, budget{searches: 8 * searchPoll})
	if err != nil || !r.Scores[0].Exact || !r.Moves[0].Exact || r.Scores[1] != (Score{r.Scores[0].Seeds - r.Moves[0].Loss, true}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

// BenchmarkOwareExact reviews 30 games between levels 2, 3 or 4, and reports how
// many of the positions with few seeds in play get an exact score.
func BenchmarkOwareExact(b *testing.B) {
	for b.Loop() {
		random := seededRandom(1)
		var endings []Score
		for n := range 30 {
			style := levelStyles[2+n%3]
			g := levelGame(b, playedAtRandom(newGameOf(b, mancala.Oware, 6, 4), 4, random), [2]levelStyle{style, style}, random)
			r, err := Review(b.Context(), g)
			if err != nil {
				b.Fatal(err)
			}
			for ply := range g.Len() {
				if pack(g.At(ply)).seeds() <= owareProofSeeds {
					endings = append(endings, r.Scores[ply])
				}
			}
		}
		all := float64(len(endings))
		b.ReportMetric(all, "endings")
		b.ReportMetric(100*float64(len(slices.DeleteFunc(endings, func(s Score) bool { return !s.Exact })))/all, "%exact")
	}
}
