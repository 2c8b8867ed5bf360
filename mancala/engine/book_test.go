package engine

import (
	"flag"
	"slices"
	"testing"
	"time"

	"mancalabot/mancala"
)

var bookWhole = flag.Bool("book.whole", false, "test every way out of the books, not a sample")

func played(tb testing.TB, g mancala.Game, pit int) mancala.Game {
	tb.Helper()
	g, _, err := g.Play(pit)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

var bookRules = []mancala.Rules{mancala.Classic, mancala.Kalah}

func TestBooksValueTheStartAsTheSolverDoes(t *testing.T) {
	for rules, want := range map[mancala.Rules]int{mancala.Classic: 10, mancala.Kalah: 8} {
		advice, err := Advise(t.Context(), bookStart(rules))
		if err != nil || advice.Score != (Score{want, true}) {
			t.Errorf("%v: got %+v, %v; want exactly %+d", rules, advice, err, want)
		}
	}
}

// Each position was solved alone, so a wrong value would disagree with its neighbours.
func TestBooksAgreeWithThemselves(t *testing.T) {
	for _, rules := range bookRules {
		b, seen := books[rules](), map[board]bool{}
		var walk func(g mancala.Game, best Solution)
		walk = func(g mancala.Game, best Solution) {
			p := g.Position()
			seen[pack(p)] = true
			if !slices.Contains(p.Legal(), best.Pit) {
				t.Errorf("%v %s: cannot sow %d", rules, g.Moves(), best.Pit)
			}
			for _, pit := range p.Legal() {
				next := played(t, g, pit)
				reply, ok := b.find(next.Position())
				if !ok {
					continue
				}
				value := Score{Seeds: reply.Value}.seenBy(next.Position().Turn()).seenBy(p.Turn()).Seeds
				if value > best.Value || pit == best.Pit && value != best.Value {
					t.Errorf("%v %s: %+v, but pit %d is worth %+d", rules, g.Moves(), best, pit, value)
				}
				if !seen[pack(next.Position())] {
					walk(next, reply)
				}
			}
		}
		start := bookStart(rules)
		best, _ := b.find(start.Position())
		walk(start, best)
		if len(seen) < len(b)/2 {
			t.Errorf("%v: reached %d of %d positions", rules, len(seen), len(b))
		}
	}
}

func TestBooksLeaveTheFirstPlayerAnEasyWin(t *testing.T) {
	for _, rules := range bookRules {
		exits := 0
		eachBookExit(books[rules](), bookStart(rules), func(g mancala.Game) {
			exits++
			if (exits%16 == 0 || *bookWhole) && !easyWin(t.Context(), g) {
				t.Errorf("%v %s: no easy win; the generate command adds such positions", rules, g.Moves())
			}
		})
		t.Logf("%v: %d ways out of the book", rules, exits)
		if exits < 32 {
			t.Errorf("%v: too few to test", rules)
		}
	}
}

func TestTopLevelKeepsTheFirstPlayersWinWithNoTimeToThink(t *testing.T) {
	// Left to so poor a search, it would fail to win many of these games.
	top := levelStyles[MaxLevel]
	top.depth, top.naive, top.table = 1, true, searchTableSmall
	for _, rules := range bookRules {
		random := seededRandom(1)
		for n := range 12 {
			g := bookStart(rules)
			for !g.Position().Over() {
				style, deadline := top, time.Time{}
				if g.Position().Turn() == mancala.B {
					style, deadline = levelStyles[4], unhurried
				}
				g = playedTurn(t, g, style, deadline, random)
			}
			if storeLead(g.Position(), mancala.A) <= 0 {
				t.Errorf("%v, game %d: did not win %s", rules, n, g.Moves())
			}
		}
	}
}

func TestReviewOfAnOpeningIsExact(t *testing.T) {
	for _, rules := range bookRules {
		g := playedAtRandom(gameFrom(t, rules, bookStart(rules).Position().String(), "12"), 10, seededRandom(1))
		r, err := reviewWithin(t.Context(), g, budget{})
		if err != nil {
			t.Fatal(err)
		}
		first := r.Moves[0]
		if !first.Exact || first.Best != 3 || first.Loss != r.Scores[0].Seeds-r.Scores[1].Seeds || first.Loss < 8 || !r.Scores[2].Exact {
			t.Errorf("%v: got %+v and %+v", rules, first, r.Scores[:3])
		}
	}
}

func TestAMoveOutOfTheBookIsExactOnlyIfItIsTheBooksOwn(t *testing.T) {
	b, random, guessed, followed := books[mancala.Classic](), seededRandom(1), 0, 0
	for range 60 {
		g := playedAtRandom(bookStart(mancala.Classic), 3, random)
		best, _ := b.find(g.Position())
		g = playedAtRandom(g, 1, random)
		if _, ok := b.find(g.Position()); ok {
			continue
		}
		r, err := reviewWithin(t.Context(), g, budget{})
		if err != nil {
			t.Fatal(err)
		}
		move, v := g.History()[3], r.Moves[3]
		own := move.Pit == best.Pit
		if v.Exact != own || r.Scores[4].seenBy(move.Side) != (Score{best.Value - v.Loss, own}) || v.Loss > 0 && v.Best != best.Pit {
			t.Errorf("%s: the book has %+v; got %+v and %+v", g.Moves(), best, v, r.Scores[3:])
		}
		if own {
			followed++
		} else if v.Loss > 0 {
			guessed++
		}
	}
	if guessed == 0 || followed == 0 {
		t.Errorf("%d moves had an estimated loss, and %d were the book's own", guessed, followed)
	}
}

func TestBooksAreForTheirOwnBoards(t *testing.T) {
	for _, g := range []mancala.Game{
		bookStart(mancala.Simple),
		gameFrom(t, mancala.Kalah, "0,4,4,4,4,4,4/0/0,4,4,4,4,4,4/0 a", ""), // it packs as the start does
	} {
		if best, ok := bookFor(g.Position()).find(g.Position()); ok {
			t.Errorf("%v %v: got %+v", g.Position().Rules(), g.Position(), best)
		}
	}
}

// BenchmarkBook plays level 5 from the first move, on its real clock, against level 5 without the book.
func BenchmarkBook(b *testing.B) {
	bare := levelStyles[MaxLevel]
	bare.book = false
	for _, rules := range bookRules {
		for name, first := range map[string]levelStyle{"book": levelStyles[MaxLevel], "control": bare} {
			b.Run(rules.String()+"/"+name, func(b *testing.B) {
				random, wins, lines := seededRandom(1), 0, map[string]bool{}
				for b.Loop() {
					g, styles := bookStart(rules), [2]levelStyle{first, bare}
					for !g.Position().Over() {
						g = playedTurn(b, g, styles[g.Position().Turn()], time.Now().Add(levelTurnTime), random)
					}
					lines[g.Moves()] = true
					if storeLead(g.Position(), mancala.A) > 0 {
						wins++
					}
				}
				b.ReportMetric(100*float64(wins)/float64(b.N), "%won")
				b.ReportMetric(float64(len(lines)), "distinct")
			})
		}
	}
}
