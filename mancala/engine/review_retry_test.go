package engine

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mancalabot/mancala"
)

func TestRetryAcceptsABestMoveEvenAfterAShallowReview(t *testing.T) {
	for _, c := range []struct {
		rules    mancala.Rules
		position string
		best     int
	}{
		{mancala.Classic, "0,6,1,1,1,8/4/6,0,6,6,1,6/2 a", 6},
		{mancala.Kalah, "1,3,1,4,0,12/7/3,0,3,1,9,0/4 a", 4},
	} {
		g := gameFrom(t, c.rules, c.position, "3")
		r := reviewOf(t, g, budget{})
		if got, err := r.Retry(t.Context(), g, 0, c.best); err != nil || !got.Good {
			t.Errorf("%v, pit %d: got a loss of %d, %v", g.Start(), c.best, got.Loss, err)
		}
	}
}

func TestRetryGivesTheSameVerdictOnEveryPress(t *testing.T) {
	g := tail(gameFrom(t, mancala.Classic, standardStart, "3621246461345652516356122465636643652656161434356"), 20)
	r := reviewOf(t, g, reviewBudget)
	first, err := r.Retry(t.Context(), g, 0, 6)
	if err != nil || !first.Proved {
		t.Fatalf("got %+v, %v", first, err)
	}
	if again, err := r.Retry(t.Context(), g, 0, 6); err != nil || !reflect.DeepEqual(again, first) {
		t.Errorf("got %+v, and then %+v, %v", first, again, err)
	}
}

func TestRetryInASmallGameIsExactAndPlaysToTheEnd(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah, mancala.Simple, mancala.Avalanche} {
		g := playedAtRandom(gameFrom(t, rules, "2,1,1/0/1,2,1/0 a", ""), 1000, seededRandom(3))
		r := reviewOf(t, g, reviewBudget)
		for ply := range min(g.Len(), 3) {
			p, nodes := g.At(ply), 1<<30
			best := plainValue(mancala.NewGame(p), p.Turn(), &nodes)
			for _, pit := range p.Legal() {
				want := plainValue(mustPlay(mancala.NewGame(p), pit), p.Turn(), &nodes)
				got, err := r.Retry(t.Context(), g, ply, pit)
				if end := got.Line.Position(); err != nil || !got.Proved || got.Good != (want == best) || got.Loss != best-want ||
					got.Score != (Score{want, true}) || !end.Over() || storeLead(end, p.Turn()) != want {
					t.Errorf("%v %v, pit %d: got %+v, %v; it is worth %d, and the best %d", rules, p, pit, got, err, want, best)
				}
			}
		}
	}
}

func TestAnEstimatedRetryAgreesWithItsReview(t *testing.T) {
	small := budget{proofs: 8 * searchPoll, searches: 32 * searchPoll}
	closeEnough := 0
	for _, rules := range mancala.AllRules() {
		g := playedAtRandom(standardGame(t, rules), 6, seededRandom(4))
		r := reviewOf(t, g, small)
		for ply := g.Len() - 2; ply < g.Len(); ply++ {
			move := g.History()[ply]
			for _, pit := range g.At(ply).Legal() {
				got, err := r.retryWithin(t.Context(), g, ply, pit, small)
				if err != nil {
					t.Fatal(err)
				}
				v, line := r.Moves[ply], got.Line.History()
				replied := got.Line.Position().Over() || slices.ContainsFunc(line, func(m mancala.Move) bool { return m.Side != move.Side })
				if pit == v.Best && !got.Good || pit == move.Pit && got.Loss != v.Loss || got.Good != (got.Loss == 0) ||
					pit != move.Pit && !got.Proved && !got.Good && got.Loss <= closeLoss && got.Loss < v.Loss ||
					got.Line.Start() != g.At(ply) || line[0].Pit != pit || !replied {
					t.Errorf("%v %v, pit %d: got %+v after %+v", rules, g.At(ply), pit, got, v)
				}
				if got.Good && !got.Proved && pit != v.Best {
					closeEnough++
				}
			}
		}
	}
	if closeEnough == 0 {
		t.Error("no close move was accepted")
	}
}

func TestRetryRefusesWhatCannotBeJudged(t *testing.T) {
	g := gameFrom(t, mancala.Kalah, "0,1,1/0/1,2,1/0 a", "2")
	r := reviewOf(t, g, reviewBudget)
	_, _, want := g.Start().Play(1)
	if _, err := r.Retry(t.Context(), g, 0, 1); err == nil || err.Error() != want.Error() {
		t.Errorf("an empty pit: got %v, want %v", err, want)
	}
	for _, ply := range []int{-1, 1} {
		if _, err := r.Retry(t.Context(), g, ply, 2); err == nil || !strings.Contains(err.Error(), "no move") {
			t.Errorf("ply %d: got %v", ply, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Retry(ctx, g, 0, 3); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: got %v", err)
	}
}

// BenchmarkHintAndRetry asks early in a game, where the whole budget is spent.
func BenchmarkHintAndRetry(b *testing.B) {
	for _, rules := range mancala.AllRules() {
		g := playedAtRandom(standardGame(b, rules), 5, seededRandom(1))
		if rules == mancala.Oware {
			g = playedAtRandom(gameFrom(b, rules, "1,1,2,1,0,1/19/1,1,1,0,1,0/19 a", ""), 1, seededRandom(1))
		}
		g = tail(g, g.Len()-1)
		r := reviewOf(b, g, budget{})
		b.Run(rules.String()+"/hint", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Advise(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(rules.String()+"/retry", func(b *testing.B) {
			b.ReportAllocs()
			others := slices.DeleteFunc(g.Start().Legal(), func(pit int) bool { return pit == r.Moves[0].Best || pit == g.History()[0].Pit })
			for b.Loop() {
				if _, err := r.Retry(b.Context(), g, 0, others[0]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
