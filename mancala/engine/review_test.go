package engine

import (
	"math"
	"slices"
	"testing"

	"mancalabot/mancala"
)

func TestReviewOfASmallGameIsExact(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah, mancala.Simple, mancala.Avalanche} {
		g := playedAtRandom(gameFrom(t, rules, "2,1,1/0/1,2,1/0 a", ""), 1000, seededRandom(3))
		r, err := Review(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		for ply, verdict := range r.Moves {
			before, side, budget := mancala.NewGame(g.At(ply)), g.At(ply).Turn(), math.MaxInt
			best := plainValue(before, side, &budget)
			played := plainValue(mancala.NewGame(g.At(ply+1)), side, &budget)
			advised, _, err := before.Play(verdict.Best)
			if err != nil || !verdict.Exact || verdict.Loss != best-played || plainValue(advised, side, &budget) != best ||
				r.Scores[ply].seenBy(side) != (Score{best, true}) {
				t.Errorf("%v %v: got %+v and %+v; best is %d, played %d", rules, g.At(ply), verdict, r.Scores[ply], best, played)
			}
		}
	}
}

func TestReviewWithNoBudgetStillCoversAnyGame(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		for _, moves := range []int{0, 7, 1000} {
			g := playedAtRandom(newGameOf(t, rules, 6, 4), moves, seededRandom(2))
			r, err := reviewWithin(t.Context(), g, budget{})
			if err != nil || len(r.Scores) != g.Len()+1 || len(r.Moves) != g.Len() {
				t.Fatalf("%v %s: got %+v, %v", rules, g.Moves(), r, err)
			}
			if inBook := books[rules] != nil; r.Scores[0].Exact != inBook || g.Position().Over() && r.Scores[g.Len()] != (Score{storeLead(g.Position(), mancala.A), true}) {
				t.Errorf("%v %s: scores %+v", rules, g.Moves(), r.Scores)
			}
			for ply, move := range g.History() {
				if v := r.Moves[ply]; v.Loss < 0 || (v.Loss == 0) != (v.Best == move.Pit) || !slices.Contains(g.At(ply).Legal(), v.Best) {
					t.Errorf("%v %v, pit %d: %+v", rules, g.At(ply), move.Pit, v)
				}
			}
		}
	}
}

func TestAccuracyHalvesForEveryThreeSeeds(t *testing.T) {
	g := gameFrom(t, mancala.Simple, "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a", "1122")
	if got, want := reviewAccuracy(g, []Verdict{{}, {Loss: 6}, {Loss: 3}, {Loss: 6}}), [2]float64{75, 25}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	forced := gameFrom(t, mancala.Simple, "0,0,4/0/1,1,1/0 a", "3")
	if got, want := reviewAccuracy(forced, []Verdict{{Loss: 3}}), [2]float64{100, 100}; got != want {
		t.Errorf("with no choice to make: got %v, want %v", got, want)
	}
}

func TestDecisiveMovesAreThoseThatMovedTheResult(t *testing.T) {
	g := gameFrom(t, mancala.Simple, "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a", "112233")
	r := Report{
		Scores: []Score{{0, false}, {-2, false}, {1, true}, {-1, true}, {25, true}, {15, true}, {15, true}},
		Proved: []bool{false, false, true, true, true, true, true},
		Moves:  []Verdict{{Loss: 2}, {Loss: 3}, {Loss: 2, Exact: true}, {Loss: 26, Exact: true}, {Loss: 10, Exact: true}, {}},
	}
	if got, want := reviewTurningPoints(g, r), []int{1, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// BenchmarkReview reviews a game between levels 3 and 2.
func BenchmarkReview(b *testing.B) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Oware} {
		b.Run(rules.String(), func(b *testing.B) {
			g := levelGame(b, newGameOf(b, rules, 6, 4), [2]levelStyle{levelStyles[3], levelStyles[2]}, seededRandom(1))
			for b.Loop() {
				r, err := Review(b.Context(), g)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(g.Len()), "moves")
				b.ReportMetric(float64(len(slices.DeleteFunc(r.Moves, func(v Verdict) bool { return !v.Exact }))), "exact")
			}
		})
	}
}
