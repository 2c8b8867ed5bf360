package engine

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/mancala"
)

// unhurried is a deadline that leaves a search to its other limits.
var unhurried = time.Now().AddDate(1, 0, 0)

func seededRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func newGameOf(tb testing.TB, rules mancala.Rules, pits, seeds int) mancala.Game {
	tb.Helper()
	start, err := mancala.Start(rules, pits, seeds)
	if err != nil {
		tb.Fatal(err)
	}
	return mancala.NewGame(start)
}

func standardGame(tb testing.TB, rules mancala.Rules) mancala.Game {
	tb.Helper()
	pits, seeds, _ := rules.Board()
	return newGameOf(tb, rules, pits, seeds)
}

func playedAtRandom(g mancala.Game, moves int, random *rand.Rand) mancala.Game {
	for ; moves > 0 && !g.Position().Over(); moves-- {
		legal := g.Position().Legal()
		g, _, _ = g.Play(legal[random.IntN(len(legal))])
	}
	return g
}

// plainValue is minimax through the rules alone, for side. It has no answer if
// the budget of moves ends below 0.
func plainValue(g mancala.Game, side mancala.Side, budget *int) int {
	p := g.Position()
	*budget--
	if p.Over() || *budget < 0 {
		return storeLead(p, side)
	}
	best := -kazanTotal
	for _, pit := range p.Legal() {
		next, _, _ := g.Play(pit)
		best = max(best, plainValue(next, p.Turn(), budget))
	}
	if p.Turn() != side {
		return -best
	}
	return best
}

func TestProofsAgreeWithPlainMinimax(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		random, compared := seededRandom(1), 0
		for games := 0; games < 40 && compared < 50; games++ {
			g := playedAtRandom(standardGame(t, rules), 1000, random)
			s := newSearcher(t.Context(), g.Start(), searchTableSmall)
			for ply := g.Len() - 1; ply >= 0; ply-- {
				// Only the moves since the stores last changed can matter, and a long game is slow to copy.
				from := ply
				for from > 0 && seedsInPlay(g.At(from-1)) == seedsInPlay(g.At(ply)) {
					from--
				}
				earlier, budget := gameFrom(t, rules, g.At(from).String(), g.Moves()[from:ply]), 400
				want := Score{plainValue(earlier, g.At(ply).Turn(), &budget), true}
				if budget < 0 {
					break
				}
				compared++
				got := s.answer(searchQuery{game: g, ply: ply, limits: searchLimits{searchMaxDepth, 1 << 20, unhurried}}).score()
				if got != want {
					t.Errorf("%v after %s: got %+v, want %+v", rules, g.Moves()[:ply], got, want)
				}
			}
		}
		if compared < 10 {
			t.Errorf("%v: only %d positions were small enough to compare", rules, compared)
		}
	}
}

func TestSearchCallsOnlyTrueValuesExact(t *testing.T) {
	rows, proofs := knownAnswers(t, "solved.tsv"), 0
	for _, row := range rows {
		s := newSearcher(t.Context(), row.position, searchTableSmall)
		a := s.answer(searchQuery{game: mancala.NewGame(row.position), limits: searchLimits{searchMaxDepth, 15_000, unhurried}})
		if !a.proved {
			continue
		}
		proofs++
		if a.score().Seeds != row.number || !strings.Contains(row.text, strconv.Itoa(a.pit)) {
			t.Errorf("%v: proved %+v by pit %d, want %d by one of %s", row.position, a.score(), a.pit, row.number, row.text)
		}
	}
	if proofs < 20 || proofs == len(rows) {
		t.Errorf("proved %d of %d positions, want the small ones only", proofs, len(rows))
	}
}

func TestSearchKnowsThatRepetitionEndsOware(t *testing.T) {
	// Two seeds chase each other round, and the next move completes the circuit.
	g := gameFrom(t, mancala.Oware, "0,0,0,0,0,1/24/0,0,0,0,0,1/22 a", "")
	for next := g; !next.Position().Over(); next = playedAtRandom(g, 1, seededRandom(0)) {
		g = next
	}
	last, move, err := g.Play(g.Position().Legal()[0])
	if err != nil || move.End != mancala.Repetition {
		t.Fatalf("%v ends with %+v, %v; want a repetition", g.Position(), move, err)
	}
	s := newSearcher(t.Context(), g.Start(), searchTableSmall)
	got := s.answer(searchQuery{game: g, ply: g.Len(), limits: searchLimits{1, searchPoll, unhurried}}).score()
	if want := (Score{storeLead(last.Position(), move.Side), true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
