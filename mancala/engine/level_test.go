package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/mancala"
)

func TestTurnIsWholeAndLegalOnEveryBoard(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		sizes := [][2]int{{3, 1}, {6, 4}, {8, 8}}
		if pits, seeds, only := rules.Board(); only {
			sizes = [][2]int{{pits, seeds}}
		}
		for _, size := range sizes {
			g, random := newGameOf(t, rules, size[0], size[1]), seededRandom(1)
			for n := 0; !g.Position().Over(); n++ {
				level := MinLevel + n%(MaxLevel-1)
				if n == 0 && size[0] == 3 {
					level = MaxLevel
				}
				pits, err := Turn(t.Context(), g, level, random)
				if err != nil || len(pits) == 0 {
					t.Fatalf("%v %v: got %v, %v", rules, g.Position(), pits, err)
				}
				for i, pit := range pits {
					next, move, err := g.Play(pit)
					if err != nil || move.ExtraTurn != (i < len(pits)-1) {
						t.Fatalf("%v %v: move %d of %v gave %+v, %v", rules, g.Position(), i, pits, move, err)
					}
					g = next
				}
			}
		}
	}
}

func TestLowerLevelsRepeatWithASeedAndVaryWithout(t *testing.T) {
	for level := MinLevel; level < MaxLevel; level++ {
		play := func(seed uint64) string {
			style := levelStyles[level]
			return levelGame(t, newGameOf(t, mancala.Classic, 6, 4), [2]levelStyle{style, style}, seededRandom(seed)).Moves()
		}
		games := []string{play(1), play(2), play(3), play(4)}
		if again := play(1); again != games[0] {
			t.Errorf("level %d played %s, then %s from the same seed", level, games[0], again)
		}
		if len(slices.Compact(games)) == 1 {
			t.Errorf("level %d always plays %s", level, games[0])
		}
	}
}

func TestLevelOneTakesALargeCapture(t *testing.T) {
	g := gameFrom(t, mancala.Kalah, "1,0,1,1,1,0/0/1,1,1,1,9,1/0 a", "")
	for seed := range uint64(20) {
		if pits, err := Turn(t.Context(), g, 1, seededRandom(seed)); err != nil || pits[0] != 1 {
			t.Fatalf("got %v, %v; want pit 1", pits, err)
		}
	}
}

func TestSearchesRefuseWhatTheyCannotDo(t *testing.T) {
	g, random := newGameOf(t, mancala.Kalah, 6, 4), seededRandom(1)
	for _, level := range []int{MinLevel - 1, MaxLevel + 1} {
		if _, err := Turn(t.Context(), g, level, random); err == nil {
			t.Errorf("level %d was accepted", level)
		}
	}
	finished := playedAtRandom(g, 1000, random)
	if _, err := Turn(t.Context(), finished, 1, random); !errors.Is(err, mancala.ErrGameOver) {
		t.Errorf("Turn in a finished game: %v", err)
	}
	if _, err := Advise(t.Context(), finished); !errors.Is(err, mancala.ErrGameOver) {
		t.Errorf("Advise in a finished game: %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Turn(ctx, g, MaxLevel, random); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Turn: %v", err)
	}
	if _, err := Advise(ctx, g); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Advise: %v", err)
	}
	if _, err := Review(ctx, finished); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled Review: %v", err)
	}
}

func levelGame(tb testing.TB, g mancala.Game, styles [2]levelStyle, random *rand.Rand) mancala.Game {
	for !g.Position().Over() {
		g = playedTurn(tb, g, styles[g.Position().Turn()], unhurried, random)
	}
	return g
}

func playedTurn(tb testing.TB, g mancala.Game, style levelStyle, deadline time.Time, random *rand.Rand) mancala.Game {
	s := style.searcher(tb.Context(), g.Position())
	defer s.release()
	pits, err := style.turn(s, g, deadline, random)
	if err != nil {
		tb.Fatal(err)
	}
	for _, pit := range pits {
		g = played(tb, g, pit)
	}
	return g
}

// levelMatch plays 100 random openings of two moves from both sides, and returns
// the percentage that ours scores. A draw counts half.
func levelMatch(tb testing.TB, rules mancala.Rules, ours, theirs levelStyle) float64 {
	random, points := seededRandom(1), 0.0
	for range 100 {
		opening := playedAtRandom(standardGame(tb, rules), 2, random)
		for side, styles := range [2][2]levelStyle{{ours, theirs}, {theirs, ours}} {
			switch winner, won := levelGame(tb, opening, styles, random).Position().Winner(); {
			case !won:
				points += 0.5
			case winner == mancala.Side(side):
				points++
			}
		}
	}
	return points / 2
}

// BenchmarkLevels fails unless each level scores 65% against the one below.
// Avalanche and Congkak are only reported: whoever starts can force a win, so between good
// players each pair of games tends to be split.
func BenchmarkLevels(b *testing.B) {
	styles := levelStyles
	styles[MaxLevel].table = &searchTableSize{bits: 14}
	for _, rules := range mancala.AllRules() {
		// A small part of its real budget keeps the tournament to minutes.
		styles[MaxLevel].nodes = 64 << 10
		if rules == mancala.Oware || ruleSets[rules].kazan != nil {
			styles[MaxLevel].nodes = 16 << 10 // their games are long
		}
		for level := MinLevel + 1; level <= MaxLevel; level++ {
			b.Run(fmt.Sprintf("%v/%dv%d", rules, level, level-1), func(b *testing.B) {
				var score float64
				for b.Loop() {
					score = levelMatch(b, rules, styles[level], styles[level-1])
				}
				b.ReportMetric(score, "%score")
				if score < 65 && rules.Rated() {
					b.Errorf("scored %.1f%%, want at least 65%%", score)
				}
			})
		}
	}
}

// BenchmarkEvaluation plays the evaluation against the store difference, with
// the same number of nodes for each move.
func BenchmarkEvaluation(b *testing.B) {
	fitted := levelStyle{depth: searchMaxDepth, nodes: 2 * searchPoll, whim: searchUnit / 4, table: searchTableSmall}
	naive := fitted
	naive.naive = true
	for _, rules := range mancala.AllRules() {
		b.Run(rules.String(), func(b *testing.B) {
			var score float64
			for b.Loop() {
				score = levelMatch(b, rules, fitted, naive)
			}
			b.ReportMetric(score, "%score")
		})
	}
}

// BenchmarkTopLevel fails unless level 5, on its real clock, picks a best move
// in 95% of the solved positions.
func BenchmarkTopLevel(b *testing.B) {
	rows := knownAnswers(b, "solved.tsv")
	for b.Loop() {
		right := 0
		for _, row := range rows {
			pits, err := Turn(b.Context(), mancala.NewGame(row.position), MaxLevel, seededRandom(1))
			if err != nil {
				b.Fatal(err)
			}
			if strings.Contains(row.text, strconv.Itoa(pits[0])) {
				right++
			}
		}
		b.ReportMetric(100*float64(right)/float64(len(rows)), "%best")
		if 100*right < 95*len(rows) {
			b.Errorf("a best move in %d of %d positions, want 95%%", right, len(rows))
		}
	}
}
