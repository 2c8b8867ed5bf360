package engine

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"mancalabot/mancala"
)

const standardStart = "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a"

// tail returns the part of g after that many moves, as a game of its own.
func tail(g mancala.Game, moves int) mancala.Game {
	rest := mancala.NewGame(g.At(moves))
	for _, move := range g.History()[moves:] {
		rest = mustPlay(rest, move.Pit)
	}
	return rest
}

// reviewOf also checks that the report does not contradict itself.
func reviewOf(tb testing.TB, g mancala.Game, allowed budget) Report {
	tb.Helper()
	r, err := reviewWithin(tb.Context(), g, allowed)
	if err != nil {
		tb.Fatal(err)
	}
	losses, last := 0, -1
	for ply, move := range g.History() {
		v, before, after := r.Moves[ply], r.Scores[ply].seenBy(move.Side), r.Scores[ply+1].seenBy(move.Side)
		if v.Loss < 0 || v.Loss != before.Seeds-after.Seeds || (v.Loss == 0) != (v.Best == move.Pit) ||
			!slices.Contains(g.At(ply).Legal(), v.Best) || before.Exact && !r.Proved[ply] {
			tb.Errorf("%v %s, move %d: %+v, from %+v to %+v", g.Start().Rules(), g.Moves(), ply+1, v, before, after)
		}
		losses += min(v.Loss, 1)
		if result(before.Seeds) != result(after.Seeds) {
			last = ply
		}
	}
	if len(r.Decisive) != min(losses, reviewDecisive) || last >= 0 && !slices.Contains(r.Decisive, last) ||
		(losses == 0) != (r.Accuracy == [2]float64{100, 100}) {
		tb.Errorf("%s: %d losses, and ply %d last changed the result, but got %v and %v", g.Moves(), losses, last, r.Decisive, r.Accuracy)
	}
	return r
}

// testBudget proves all but the opening of a standard game.
var testBudget = budget{proofs: 256 << 10, searches: 128 << 10, cache: 8 << 20, oware: 4}

func TestReviewNamesTheMoveThatSettledTheGame(t *testing.T) {
	g := gameFrom(t, mancala.Classic, standardStart, "6231441252152546346343422363516")
	r := reviewOf(t, g, testBudget)
	if !slices.Contains(r.Decisive, 23) || r.Scores[23] != (Score{0, true}) || !r.provedTurn(23) {
		t.Errorf("move 24 turned a draw into a loss: got %+v", r)
	}
	g = gameFrom(t, mancala.Kalah, standardStart, "3642612633616516")
	r = reviewOf(t, g, budget{proofs: 8 << 20, cache: 16 << 20})
	if v := r.Moves[7]; !slices.Contains(r.Decisive, 7) || v.Loss != 14 || !v.Exact {
		t.Errorf("move 8 lost 14 seeds: got %+v", r)
	}
}

func TestReviewOnAnyBudgetClaimsOnlyWhatIsTrue(t *testing.T) {
	signOnly := 0
	for n, g := range solvedGames(t, "tuning") {
		r := reviewOf(t, g.Game, budget{proofs: 1 << 10 << (n % 9), searches: 32 << 10})
		for ply, score := range r.Scores {
			if want := g.values[ply]; score.Exact && score.Seeds != want || r.Proved[ply] && result(score.Seeds) != result(want) {
				t.Errorf("%s, after %d moves: got %+v, proved %v; want %d", g.Moves(), ply, score, r.Proved[ply], want)
			}
			if r.Proved[ply] && !score.Exact {
				signOnly++
			}
		}
	}
	if signOnly == 0 {
		t.Error("no result was proved without its margin")
	}
}

func TestEarlierSearchesDoNotChangeAReviewOrAHint(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		g := playedAtRandom(standardGame(t, rules), 20, seededRandom(5))
		if rules == mancala.Classic {
			g = gameFrom(t, rules, standardStart, "35232511236463256461514363524563142214556")
		}
		middle := mancala.NewGame(g.At(8))
		hint := func() Advice {
			a := newAnalyst(t.Context(), middle.Start(), testBudget)
			defer a.release()
			return a.advise(middle)
		}
		report, advice := reviewOf(t, g, testBudget), hint()
		if _, err := TurnWithin(t.Context(), middle, MaxLevel, seededRandom(1), 10*time.Millisecond); err != nil {
			t.Fatal(err)
		}
		if again := reviewOf(t, g, testBudget); !reflect.DeepEqual(again, report) {
			t.Errorf("%v %s: got %+v, and then %+v", rules, g.Moves(), report, again)
		}
		if again := hint(); again != advice {
			t.Errorf("%v %v: got %+v, and then %+v", rules, middle.Start(), advice, again)
		}
	}
}

func TestADeadlineGivesAnErrorAndNotAShallowerReview(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	if _, err := Review(ctx, gameFrom(t, mancala.Kalah, standardStart, "36")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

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
			g := playedAtRandom(standardGame(t, rules), moves, seededRandom(2))
			r := reviewOf(t, g, budget{})
			if inBook := books[rules] != nil; r.Scores[0].Exact != inBook || g.Position().Over() && r.Scores[g.Len()] != (Score{storeLead(g.Position(), mancala.A), true}) {
				t.Errorf("%v %s: scores %+v", rules, g.Moves(), r.Scores)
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
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Oware, mancala.Congkak, mancala.Mangala, mancala.Togyzkumalak, mancala.Bestemshe} {
		b.Run(rules.String(), func(b *testing.B) {
			g := levelGame(b, standardGame(b, rules), [2]levelStyle{levelStyles[3], levelStyles[2]}, seededRandom(1))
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
