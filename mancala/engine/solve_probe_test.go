package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/mancala"
)

// probePositions returns unfinished games of random play, each with just under that many seeds in play.
func probePositions(rules mancala.Rules, seeds, count int) (found []mancala.Position) {
	random := rand.New(rand.NewPCG(23, uint64(seeds)))
	for len(found) < count {
		p, _ := mancala.Start(rules, 6, 4)
		for !p.Over() && pack(p).seeds() > seeds {
			legal := p.Legal()
			p, _, _ = p.Play(legal[random.IntN(len(legal))])
		}
		if !p.Over() {
			found = append(found, p)
		}
	}
	return found
}

func probeTable(t *testing.T, rules mancala.Rules, seeds int) *endgames {
	t.Helper()
	table := newEndgames(sowerFor(rules, 6))
	for table.seeds() < seeds {
		if err := table.grow(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
	return table
}

func TestProbeAgreesWithTheEndgameTable(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah} {
		table := probeTable(t, rules, 11)
		worth := func(p mancala.Position, side mancala.Side) int {
			lead := p.Store(side) - p.Store(side.Other())
			if p.Over() {
				return lead
			}
			b := pack(p)
			ahead := 2*(int(*table.slot(b.seeds(), table.number.of(b, b.seeds())))-1) - b.seeds()
			if p.Turn() != side {
				return lead - ahead
			}
			return lead + ahead
		}
		for _, p := range probePositions(rules, 11, 30) {
			pr, want := newProbe(rules, 6, 0, table, 3), worth(p, p.Turn())
			for _, value := range []int{-99, 99, want - 3, want + 2, want + 1, want, want - 1} {
				got, err := pr.atLeast(t.Context(), p, value, 1<<30)
				right := got.answer == probeNo && want <= got.bound && got.bound < value
				if got.answer == probeYes {
					next, _, err := p.Play(got.pit)
					right = err == nil && value <= got.bound && got.bound <= worth(next, p.Turn())
				}
				if err != nil || !right {
					t.Errorf("%v %v is worth %d, but at least %d gives %+v, %v", rules, p, want, value, got, err)
				}
			}
		}
	}
}

func TestProbeIgnoresTheRestOfItsTable(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah} {
		ask := func(table *endgames) (findings []finding) {
			pr := newProbe(rules, 6, 0, table, 4)
			for _, p := range probePositions(rules, 30, 20) {
				got, _ := pr.atLeast(t.Context(), p, 0, 5000)
				findings = append(findings, got)
			}
			return findings
		}
		if small, large := ask(probeTable(t, rules, 4)), ask(probeTable(t, rules, 9)); !slices.Equal(small, large) {
			t.Errorf("%v: found %v with a small table, and %v with a large one", rules, small, large)
		}
	}
}

func TestProbeKeepsToItsBudget(t *testing.T) {
	p := probePositions(mancala.Classic, 26, 1)[0]
	ask := func(budget uint64) finding {
		got, _ := newProbe(mancala.Classic, 6, 0, nil, 0).atLeast(t.Context(), p, p.Store(p.Turn())-p.Store(p.Turn().Other()), budget)
		return got
	}
	whole := ask(1 << 30)
	if got := ask(whole.positions); got != whole || got.answer == probeSpent {
		t.Errorf("just enough budget gives %+v, want %+v", got, whole)
	}
	for _, budget := range []uint64{0, 1, whole.positions - 1} {
		if got := ask(budget); got != (finding{answer: probeSpent, positions: budget}) {
			t.Errorf("a budget of %d gives %+v", budget, got)
		}
	}
}

func TestProbeStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	start, _ := mancala.Start(mancala.Kalah, 6, 6)
	pr := newProbe(mancala.Kalah, 6, 0, nil, 0)
	pr.prover.observe = func(*branch, int, int, uint64) { cancel() }
	if got, err := pr.atLeast(ctx, start, 10, 1<<60); !errors.Is(err, context.Canceled) || got.answer != probeSpent {
		t.Errorf("got %+v, %v", got, err)
	}
}
