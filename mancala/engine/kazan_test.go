package engine

import (
	"testing"

	"mancalabot/mancala"
)

var kazanGames = []mancala.Rules{mancala.Togyzkumalak, mancala.Bestemshe}

func TestKazanMovesAgreeWithRules(t *testing.T) {
	random := seededRandom(1)
	for n := range 60 {
		g := playedAtRandom(standardGame(t, kazanGames[n%2]), 1000, random)
		sower := variantOf(g.Start()).kazan
		for ply := range g.Len() {
			p := g.At(ply)
			for _, pit := range p.Legal() {
				after, move, _ := p.Play(pit)
				next, gain, captured := sower.sow(packKazan(p), pit-1)
				lead, want := -storeLead(p, p.Turn())-gain, storeLead(after, p.Turn().Other())
				if next.ends(lead) != after.Over() || captured != (move.Captured > 0) ||
					after.Over() && next.swept(lead) != want || !after.Over() && (next != packKazan(after) || lead != want) {
					t.Fatalf("%v %v, pit %d: got %+v, gain %d, captured %t; want %v", p.Rules(), p, pit, next, gain, captured, after)
				}
			}
		}
	}
}

func TestEveryProcessorGetsTheSameFromANetwork(t *testing.T) {
	for _, rules := range kazanGames {
		g, n := playedAtRandom(standardGame(t, rules), 1000, seededRandom(1)), ruleSets[rules].network()
		for ply := range g.Len() {
			var f kazanFeatures
			f.read(packKazan(g.At(ply)))
			outputs := &n.Outputs[ply%kazanPhases]
			if got, want := n.output(&f, outputs), n.plainOutput(&f, outputs); got != want {
				t.Fatalf("%v %v: got %d, want %d", rules, g.At(ply), got, want)
			}
		}
	}
}

func TestKazanSearchesKnowThatRepetitionEndsTheGame(t *testing.T) {
	for rules, position := range map[mancala.Rules]string{
		mancala.Togyzkumalak: "1,0,0,0,0,0,0,0,0/80/1,0,0,0,0,0,0,0,0/80 a",
		mancala.Bestemshe:    "1,0,0,0,0/24/1,0,0,0,0/24 a",
	} {
		// Two seeds chase each other round.
		pits, _, _ := rules.Board()
		g := gameFrom(t, rules, position, "112233445566778899"[:2*pits])
		if end := g.History()[g.Len()-1].End; end != mancala.Repetition {
			t.Fatalf("%v %s ends with %v; want a repetition", rules, g.Moves(), end)
		}
		// The last player could have kept both seeds, but shared them by repeating.
		q := searchQuery{game: g, ply: g.Len() - 1, played: pits, limits: searchLimits{1, searchPoll, unhurried}}
		s := newSearcher(t.Context(), g.Start(), searchTableSmall)
		want := searchAnswer{pit: 1, value: 2 * searchUnit, played: 0, proved: true}
		if got := s.answer(q); got != want {
			t.Errorf("%v: got %+v, want %+v", rules, got, want)
		}
		want.proved = false
		if got := (&kazanSearcher{searcher: s, cache: new(selectiveCache)}).answer(q); got != want {
			t.Errorf("%v: the selective search got %+v, want %+v", rules, got, want)
		}
	}
}

func TestSolverRefusesTheWorldGames(t *testing.T) {
	for _, rules := range append(kazanGames, mancala.Congkak, mancala.Mangala) {
		if _, err := NewSolver(rules, SolverOptions{}); err == nil {
			t.Errorf("%v was accepted", rules)
		}
	}
}

func TestSelectiveSearchWithNothingLeftStillChoosesAMove(t *testing.T) {
	g := standardGame(t, mancala.Togyzkumalak)
	s := newSearcher(t.Context(), g.Start(), searchTableSmall)
	s.nodes = searchPoll - 1
	q := searchQuery{game: g, limits: searchLimits{searchMaxDepth, 0, unhurried}}
	if got := (&kazanSearcher{searcher: s, cache: new(selectiveCache)}).answer(q); got.pit == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestKazanReviewsCallOnlyTrueValuesExact(t *testing.T) {
	for rules, position := range map[mancala.Rules]string{
		mancala.Togyzkumalak: "x,0,0,0,0,0,1,2,2/77/0,x,0,0,0,0,0,2,1/77 a",
		mancala.Bestemshe:    "1,0,0,1,0/24/0,0,0,1,1/22 a",
	} {
		g, compared := playedAtRandom(gameFrom(t, rules, position, ""), 1000, seededRandom(1)), 0
		for ply, score := range reviewOf(t, g, budget{searches: 64 << 10}).Scores[:g.Len()] {
			if !score.Exact {
				continue
			}
			moves := 500
			if want := plainValue(gameFrom(t, rules, position, g.Moves()[:ply]), mancala.A, &moves); moves >= 0 {
				if compared++; score.Seeds != want {
					t.Errorf("%v %v: got %+v, want %d", rules, g.At(ply), score, want)
				}
			}
		}
		if compared == 0 {
			t.Errorf("%v %s: no score was exact", rules, g.Moves())
		}
	}
}

func TestNetworksBeatCountingTheStores(t *testing.T) {
	fitted, random := levelStyles[2], seededRandom(1)
	naive := fitted
	naive.naive = true
	for _, rules := range kazanGames {
		wins := 0
		for range 10 {
			g := levelGame(t, standardGame(t, rules), [2]levelStyle{naive, fitted}, random)
			wins += max(result(storeLead(g.Position(), mancala.B)), 0)
		}
		if wins < 8 {
			t.Errorf("%v: the network won %d of 10 games as second player, want 8", rules, wins)
		}
	}
}
