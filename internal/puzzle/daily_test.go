package puzzle

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

const listDays = 735

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func onDay(rules mancala.Rules, day int) Puzzle {
	return must(Daily(rules, Epoch().AddDate(0, 0, day)))
}

func after(p mancala.Position, pit int) mancala.Position {
	return must(mancala.NewGame(p).Replay(string(rune('0' + pit)))).Position()
}

// valuer gives side A's value by the solver itself, with options that judging does not use.
func valuer(t *testing.T, rules mancala.Rules) func(mancala.Position) int {
	solver := must(engine.NewSolver(rules, engine.SolverOptions{Table: 6, Threads: 1, Memory: 1 << 20}))
	return func(p mancala.Position) int {
		if p.Over() {
			return perfect.Lead(p, mancala.A)
		}
		value := must(solver.Solve(t.Context(), p)).Value
		if p.Turn() == mancala.B {
			return -value
		}
		return value
	}
}

func TestEveryPuzzleIsWellMade(t *testing.T) {
	for _, rules := range Rules() {
		seen, depth := map[mancala.Position]bool{}, 0
		for day := range listDays {
			p := onDay(rules, day)
			start, moves := p.Position(), p.Solution().History()
			fail := func(why string) { t.Errorf("%v %v: %s", rules, start, why) }

			if p.Date.Weekday() != time.Monday && p.Depth <= depth || p.Difficulty%7 != int(p.Date.Weekday()) {
				fail("its difficulty does not follow the week")
			}
			depth = p.Depth
			if winner, won := p.Solution().Position().Winner(); !won || winner != mancala.A {
				fail("its solution does not win")
			}
			if p.Steps() < 2 || p.Steps() > 4 || p.asked[p.Steps()-1] >= p.Depth || perfect.InPlay(start) > perfect.MaxSeeds {
				fail("it is too short, too long or too large")
			}
			banked := after(start, moves[0].Pit).Store(mancala.A)
			if !slices.ContainsFunc(start.Legal(), func(pit int) bool { return after(start, pit).Store(mancala.A) > banked }) {
				fail("no move banks more than the answer")
			}
			for step, at := 0, start; step < p.Steps(); step++ {
				if at != must(p.At(step)).Position() || seen[at] || at.Turn() != mancala.A || len(at.Legal()) < 2 {
					fail("a step is out of line, asked twice, or no choice of A's")
				}
				seen[at] = true
				v := must(p.Judge(t.Context(), step, moves[p.asked[step]].Pit))
				if at = v.Line.Position(); !v.Right || v.Solved != (step == p.Steps()-1) || v.Solved != at.Over() {
					fail("its own solution is misjudged")
				}
			}
		}
	}
}

func TestASampleIsProvedAfresh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range Rules() {
		value := valuer(t, rules)
		checkPerfect := func(line mancala.Game, from, want int) {
			for ply := from; ply <= line.Len(); ply++ {
				if got := value(line.At(ply)); got != want {
					t.Errorf("%v %v, %s: worth %d after %d moves, not %d", rules, line.Start(), line.Moves(), got, ply, want)
				}
			}
		}
		for _, day := range random.Perm(listDays)[:35] {
			p := onDay(rules, day)
			best := value(p.Position())
			checkPerfect(p.Solution(), 0, best)
			for step := range p.Steps() {
				at := must(p.At(step)).Position()
				for _, pit := range at.Legal() {
					v, want := must(p.Judge(t.Context(), step, pit)), value(after(at, pit))
					if v.Right != (want > 0) || v.Score != (engine.Score{Seeds: want, Exact: true}) ||
						v.Line.At(1) != after(at, pit) || !v.Right && (v.Solved || !v.Line.Position().Over()) {
						t.Errorf("%v %v: pit %d is worth %d, but got %+v", rules, at, pit, want, v)
					}
					checkPerfect(v.Line, 1, want)
				}
			}
		}
	}
}

func TestEveryDateHasThePuzzleOfItsUTCDay(t *testing.T) {
	for _, text := range []string{"0001-01-01", "1969-12-31", "2026-01-04", "2026-01-05", "2028-02-29", "9999-12-31"} {
		date := must(time.Parse(time.DateOnly, text))
		p := must(Daily(mancala.Kalah, date))
		if p.Date != date || p.Difficulty%7 != int(date.Weekday()) {
			t.Errorf("%s, a %v: dated %v, of difficulty %d", text, date.Weekday(), p.Date, p.Difficulty)
		}
		lastSecond := date.Add(24*time.Hour - time.Second).In(time.FixedZone("", 13*3600))
		for other, same := range map[time.Time]bool{lastSecond: true, date.AddDate(0, 0, listDays): true, date.Add(-time.Second): false} {
			if got := must(Daily(mancala.Kalah, other)).Position() == p.Position(); got != same {
				t.Errorf("%s and %v share a puzzle: %t", text, other, got)
			}
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	if _, err := Daily(mancala.Oware, Epoch()); !errors.Is(err, ErrNoPuzzles) {
		t.Errorf("oware: %v", err)
	}
	p := onDay(mancala.Classic, 0)
	for _, step := range []int{-1, p.Steps()} {
		_, errAt := p.At(step)
		if _, err := p.Judge(t.Context(), step, 1); !errors.Is(err, ErrNoSuchStep) || !errors.Is(errAt, ErrNoSuchStep) {
			t.Errorf("step %d: %v, %v", step, errAt, err)
		}
	}
	empty := 1
	for slices.Contains(p.Position().Legal(), empty) {
		empty++
	}
	for pit, want := range map[int]error{0: mancala.ErrNoSuchPit, 7: mancala.ErrNoSuchPit, empty: mancala.ErrEmptyPit} {
		if _, err := p.Judge(t.Context(), 0, pit); !errors.Is(err, want) {
			t.Errorf("pit %d: %v, want %v", pit, err, want)
		}
	}
}

// BenchmarkJudge judges every answer to every puzzle, and reports the slowest.
// That is timed as the best of three, to leave out the machine's other work.
func BenchmarkJudge(b *testing.B) {
	for _, rules := range Rules() {
		b.Run(rules.String(), func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for day := range listDays {
					p := onDay(rules, day)
					for step := range p.Steps() {
						for _, pit := range must(p.At(step)).Position().Legal() {
							took := time.Hour
							for try := 0; try < 3 && took > worst; try++ {
								start := time.Now()
								must(onDay(rules, day).Judge(b.Context(), step, pit))
								took = min(took, time.Since(start))
							}
							worst = max(worst, took)
						}
					}
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
