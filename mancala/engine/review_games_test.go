package engine

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/mancala"
)

var solveGames = flag.Int("review.solve", 0, "print this many lines for testdata/reviews.tsv")

// TestPrintSolvedGames makes the lines of testdata/reviews.tsv, with a [Solver] and the book.
func TestPrintSolvedGames(t *testing.T) {
	if *solveGames == 0 {
		t.Skip("needs -review.solve")
	}
	solvers := map[mancala.Rules]*Solver{}
	for n := range *solveGames {
		rules, random := []mancala.Rules{mancala.Classic, mancala.Kalah}[n%2], seededRandom(uint64(2300+n))
		g := levelGame(t, bookStart(rules), [2]levelStyle{levelStyles[1+random.IntN(3)], levelStyles[1+random.IntN(3)]}, random)
		if solvers[rules] == nil {
			solvers[rules], _ = NewSolver(rules, SolverOptions{Table: 16, Threads: 1, Memory: 600 << 20})
		}
		values := make([]int, g.Len()+1)
		values[g.Len()] = storeLead(g.Position(), mancala.A)
		for ply := g.Len() - 1; ply >= 0; ply-- {
			p := g.At(ply)
			best, ok := bookFor(p).find(p)
			if !ok {
				var err error
				if best, err = solvers[rules].Solve(t.Context(), p); err != nil {
					t.Fatal(err)
				}
			}
			values[ply] = Score{Seeds: best.Value}.seenBy(p.Turn()).Seeds
		}
		fmt.Printf("%s\t%v\t%s\t%s\n", []string{"tuning", "unseen"}[n/2%2], rules, g.Moves(), strings.Trim(fmt.Sprint(values), "[]"))
	}
}

// solvedGame has the true value for side A at the start and after each move.
type solvedGame struct {
	mancala.Game
	values []int
}

func solvedGames(tb testing.TB, set string) (games []solvedGame) {
	text, err := os.ReadFile("testdata/reviews.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		if fields[0] != set {
			continue
		}
		rules := mancala.Classic
		if fields[1] == mancala.Kalah.String() {
			rules = mancala.Kalah
		}
		g := solvedGame{Game: gameFrom(tb, rules, bookStart(rules).Start().String(), fields[2])}
		for _, field := range fields[3:] {
			value, err := strconv.Atoi(field)
			if err != nil {
				tb.Fatal(err)
			}
			g.values = append(g.values, value)
		}
		games = append(games, g)
	}
	return games
}

// BenchmarkSolvedGames compares reviews with the true values of games between levels 1 to 3.
func BenchmarkSolvedGames(b *testing.B) {
	for _, set := range []string{"tuning", "unseen"} {
		b.Run(set, func(b *testing.B) {
			games := solvedGames(b, set)
			for b.Loop() {
				var scores, exact, proved, right, turned, named float64
				var slowest time.Duration
				for _, g := range games {
					began := time.Now()
					r, err := Review(b.Context(), g.Game)
					if err != nil {
						b.Fatal(err)
					}
					slowest = max(slowest, time.Since(began))
					last := -1
					for ply, score := range r.Scores[1:] {
						want := g.values[ply+1]
						same := cmp.Compare(score.Seeds, 0) == cmp.Compare(want, 0)
						if score.Exact && score.Seeds != want || r.Proved[ply+1] && !same {
							b.Errorf("%s, move %d: got %+v, want %d", g.Moves(), ply+1, score, want)
						}
						scores, exact, proved, right = scores+1, exact+oneIf(score.Exact), proved+oneIf(r.Proved[ply+1]), right+oneIf(same)
						if cmp.Compare(g.values[ply], 0) != cmp.Compare(want, 0) {
							last = ply
						}
					}
					turned, named = turned+oneIf(last >= 0), named+oneIf(slices.Contains(r.Decisive, last))
				}
				b.ReportMetric(100*exact/scores, "%exact")
				b.ReportMetric(100*proved/scores, "%result-proved")
				b.ReportMetric(100*right/scores, "%result-right")
				b.ReportMetric(turned, "turned")
				b.ReportMetric(named, "named")
				b.ReportMetric(slowest.Seconds(), "s-slowest")
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*len(games)), "s/game")
		})
	}
}

func oneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
