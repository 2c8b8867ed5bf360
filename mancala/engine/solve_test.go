package engine

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mancalabot/mancala"
)

func mustSolver(t testing.TB, rules mancala.Rules, options SolverOptions) *Solver {
	t.Helper()
	s, err := NewSolver(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantSolved(t testing.TB, s *Solver, row referenceRow) {
	t.Helper()
	got, err := s.Solve(t.Context(), row.position)
	if err != nil || got.Value != row.number || !strings.Contains(row.last, strconv.Itoa(got.Pit)) {
		t.Errorf("%v %v: got %+v (%v), want %d by a pit of %s", s.rules, row.position, got, err, row.number, row.last)
	}
}

// solveReferences checks the rows with up to that many seeds in play.
func solveReferences(t testing.TB, seeds int, options SolverOptions) {
	solvers := map[mancala.Rules]*Solver{
		mancala.Kalah:   mustSolver(t, mancala.Kalah, options),
		mancala.Classic: mustSolver(t, mancala.Classic, options),
	}
	for _, row := range referenceRows(t, "solved.tsv") {
		if pack(row.position).seeds() <= seeds {
			wantSolved(t, solvers[row.position.Rules()], row)
		}
	}
}

func TestSolverMatchesTheQuickReferenceValues(t *testing.T) {
	solveReferences(t, 20, SolverOptions{Table: 0, Threads: 1, Memory: 1 << 20})
	solveReferences(t, 22, SolverOptions{Table: 9, Threads: 2})
}

// minimaxValue searches every line on [mancala.Position], for the side to move.
func minimaxValue(p mancala.Position, seen map[mancala.Position]int) int {
	best, ok := seen[p]
	if !ok {
		best = -maxSeeds
		for _, pit := range p.Legal() {
			best = max(best, minimaxAfter(p, pit, seen))
		}
		seen[p] = best
	}
	return best
}

func minimaxAfter(p mancala.Position, pit int, seen map[mancala.Position]int) int {
	switch next, move, _ := p.Play(pit); {
	case next.Over():
		return storeLead(next, p.Turn())
	case move.ExtraTurn:
		return minimaxValue(next, seen)
	default:
		return -minimaxValue(next, seen)
	}
}

func TestSolverAgreesWithMinimaxAtEverySize(t *testing.T) {
	for _, options := range []SolverOptions{{Threads: 1}, {Table: 4, Threads: 2}} {
		for _, rules := range []mancala.Rules{mancala.Kalah, mancala.Classic} {
			s := mustSolver(t, rules, options)
			checkSeeded(t, func(t *rapid.T) {
				p, seen := drawScattered(t, 7, rules), map[mancala.Position]int{}
				got, err := s.Solve(t.Context(), p)
				if want := minimaxValue(p, seen); err != nil || got.Value != want || minimaxAfter(p, got.Pit, seen) != want {
					t.Fatalf("%v %v: got %+v (%v), want value %d", rules, p, got, err, want)
				}
			})
		}
	}
}

// bankedThisTurn returns the most that the mover can add to their store before the turn passes.
func bankedThisTurn(p mancala.Position) (most int) {
	for _, pit := range p.Legal() {
		next, move, _ := p.Play(pit)
		banked := next.Store(p.Turn()) - p.Store(p.Turn())
		if move.ExtraTurn && !next.Over() {
			banked += bankedThisTurn(next)
		}
		most = max(most, banked)
	}
	return most
}

func TestBankableSeedsCanBeBanked(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Kalah, mancala.Classic} {
		for seeds := 1; seeds <= 12; seeds++ {
			for _, row := range rowsOf(4, seeds) {
				p, err := mancala.Parse(rules, fmt.Sprintf("%d,%d,%d,%d/0/0,0,0,1/0 a", seedsAt(row, 3), seedsAt(row, 2), seedsAt(row, 1), seedsAt(row, 0)))
				if err != nil {
					t.Fatal(err)
				}
				if got, most := bankable(row), bankedThisTurn(p); got > most {
					t.Fatalf("%v %v: sure of %d seeds, but can bank only %d", rules, p, got, most)
				}
			}
		}
	}
}

func TestCancelledSolverStopsAndStaysExact(t *testing.T) {
	huge, _ := mancala.Start(mancala.Kalah, 6, 8)
	small, _ := mancala.Start(mancala.Kalah, 6, 2)
	for _, built := range []int{3, 6} { // while building, then while searching
		ctx, cancel := context.WithCancel(t.Context())
		s := mustSolver(t, mancala.Kalah, SolverOptions{Table: 6, Memory: 4 << 20, Progress: func(p Progress) {
			if p.Built == built {
				cancel()
			}
		}})
		if _, err := s.Solve(ctx, huge); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %d seeds: got %v", built, err)
		}
		wantSolved(t, s, referenceRow{small, 6, "5"})
	}
}

func TestSolverKeepsWithinItsMemory(t *testing.T) {
	p, _ := mancala.Start(mancala.Kalah, 6, 2)
	const memory = 2 << 20
	s := mustSolver(t, mancala.Kalah, SolverOptions{Table: 11, Memory: memory})
	wantSolved(t, s, referenceRow{p, 6, "5"})
	used := int64(len(s.cache.buckets)*proofBucketBytes + len(s.cache.small)*8)
	for _, level := range s.table.levels {
		used += int64(len(level))
	}
	if used > memory {
		t.Errorf("holds %d bytes, over the limit of %d", used, memory)
	}
	s = mustSolver(t, mancala.Kalah, SolverOptions{Table: 12, Memory: memory})
	if _, err := s.Solve(t.Context(), p); !errors.Is(err, ErrTableTooLarge) || s.table != nil {
		t.Errorf("one seed more: got %v, want a refusal before any work", err)
	}
}

func BenchmarkSolveEveryReference(b *testing.B) {
	for b.Loop() {
		solveReferences(b, maxSeeds, SolverOptions{Table: 18})
	}
}

func BenchmarkSolveKalahStart(b *testing.B) {
	start, _ := mancala.Start(mancala.Kalah, 6, 4)
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprintf("threads=%d", threads), func(b *testing.B) {
			for b.Loop() {
				s := mustSolver(b, mancala.Kalah, SolverOptions{Table: 16, Threads: threads, Memory: 160 << 20})
				wantSolved(b, s, referenceRow{start, 8, "3"})
			}
		})
	}
}
