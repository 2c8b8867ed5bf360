package emoji

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"mancalabot/mancala"
)

const firstID int64 = 1_400_000_000_000_000_000

// uploaded gives each emoji a 19-digit ID that tells its place in the list.
func uploaded(list []Emoji) *Set {
	var s Set
	for i, e := range list {
		s.Add(e.Name(), strconv.FormatInt(firstID+int64(i), 10))
	}
	return &s
}

func start(tb testing.TB, rules mancala.Rules, pits, seeds int) mancala.Position {
	tb.Helper()
	p, err := mancala.Start(rules, pits, seeds)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func playOut(t *testing.T, rng *rand.Rand, p mancala.Position, visit func(mancala.Position, mancala.Move)) {
	t.Helper()
	for g := mancala.NewGame(p); !g.Position().Over(); {
		legal := g.Position().Legal()
		next, move, err := g.Play(legal[rng.IntN(len(legal))])
		if err != nil {
			t.Fatal(err)
		}
		g = next
		visit(g.Position(), move)
	}
}

// read finds each tile by its ID, as Discord does.
func read(t *testing.T, all []Emoji, text string) (lines [][]Emoji) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		var tiles []Emoji
		for markup := range strings.SplitSeq(strings.TrimSuffix(strings.TrimLeft(line, "# "), ">"), ">") {
			name, digits, _ := strings.Cut(strings.TrimPrefix(markup, "<:"), ":")
			id, err := strconv.ParseInt(digits, 10, 64)
			if err != nil || all[id-firstID].Name() != name {
				t.Fatalf("bad markup %q in %s", markup, text)
			}
			tiles = append(tiles, all[id-firstID])
		}
		lines = append(lines, tiles)
	}
	return lines
}

func TestEveryBoardReadsBackToItsPositionAndMove(t *testing.T) {
	t.Parallel()
	all, rng := All(), rand.New(rand.NewPCG(1, 2))
	set := uploaded(all)
	check := func(p mancala.Position, m mancala.Move) {
		text, ok := set.Board(p, &m)
		if !ok {
			t.Fatalf("%v fell back", p)
		}
		lines, n := read(t, all, text), p.Pits()
		ends := 1 // the columns on each side of the pits
		if n > 7 {
			ends = 0
		}
		if len(lines) != 4 || slices.ContainsFunc(lines, func(l []Emoji) bool { return len(l) != n+2*ends }) {
			t.Fatalf("%v is not four even lines:\n%s", p, text)
		}
		if ends > 0 && (lines[1][0] != Emoji{store, mancala.B, p.Store(mancala.B)} || lines[2][n+1] != Emoji{store, mancala.A, p.Store(mancala.A)}) {
			t.Fatalf("%v has the wrong stores:\n%s", p, text)
		}
		for i := 1; i <= n; i++ {
			checkPit(t, p, m, mancala.Place{Side: mancala.A, Pit: i}, lines[2][ends+i-1], lines[3][ends+i-1])
			checkPit(t, p, m, mancala.Place{Side: mancala.B, Pit: i}, lines[1][ends+n-i], lines[0][ends+n-i])
		}
	}
	for _, rules := range mancala.AllRules() {
		if pits, seeds, only := rules.Board(); only {
			for range 10 {
				playOut(t, rng, start(t, rules, pits, seeds), check)
			}
			continue
		}
		for pits := mancala.MinPits; pits <= mancala.MaxPits; pits++ {
			for seeds := mancala.MinSeeds; seeds <= mancala.MaxSeeds; seeds++ {
				playOut(t, rng, start(t, rules, pits, seeds), check)
			}
		}
	}
}

func checkPit(t *testing.T, p mancala.Position, m mancala.Move, at mancala.Place, hole, number Emoji) {
	t.Helper()
	wantHole, wantNumber := Emoji{pit, at.Side, p.Seeds(at.Side, at.Pit)}, Emoji{label, at.Side, at.Pit}
	played := at == mancala.Place{Side: m.Side, Pit: m.Pit}
	if played {
		wantNumber.kind = playedLabel
	}
	switch {
	case at.Pit == p.Tuzdyk(at.Side):
		wantHole.kind = tuzdyk
	case m.TookLast && at == m.Last, at.Side != m.Side && slices.Contains(m.CapturedFrom(), at.Pit):
		wantHole.kind = capturedPit
	case played && wantHole.n <= maxRefill:
		wantHole.kind = playedPit
	}
	if hole != wantHole || number != wantNumber {
		t.Fatalf("%v after %+v: %+v is %s by %s, want %s by %s", p, m, at, hole.Name(), number.Name(), wantHole.Name(), wantNumber.Name())
	}
}

func TestOpeningBoardNeedsExactlyTheFirstTiles(t *testing.T) {
	p := start(t, mancala.Classic, 6, 4)
	if _, ok := uploaded(All()[:19]).Board(p, nil); !ok {
		t.Error("the first 19 tiles do not draw the opening board")
	}
	if text, ok := uploaded(All()[:18]).Board(p, nil); ok || text != "" {
		t.Errorf("a board with a tile missing was drawn: %q", text)
	}
}

func TestFirstThirdOfTheTilesDrawsNearlyEveryDefaultBoard(t *testing.T) {
	set, rng := uploaded(All()[:len(All())/3]), rand.New(rand.NewPCG(3, 4))
	var boards, missed int
	for _, rules := range mancala.AllRules() {
		if pits, _, _ := rules.Board(); pits != mancala.DefaultPits {
			continue
		}
		for range 20 {
			playOut(t, rng, start(t, rules, 6, 4), func(p mancala.Position, m mancala.Move) {
				boards++
				if _, ok := set.Board(p, &m); !ok {
					missed++
				}
			})
		}
	}
	t.Logf("%d of %d boards fell back", missed, boards)
	if missed*100 > boards {
		t.Error("want at most one in a hundred")
	}
}

func TestEveryCountHasATile(t *testing.T) {
	set := uploaded(All())
	for n := range 129 {
		for _, format := range []string{"0,0,0/%d/0,0,0/%d -", "%d,0,0/0/%d,0,0/0 a"} {
			p, err := mancala.Parse(mancala.Classic, fmt.Sprintf(format, n, 128-n))
			if err != nil {
				if n == 0 || n == 128 {
					continue // No game goes on with an empty row.
				}
				t.Fatal(err)
			}
			if _, ok := set.Board(p, &mancala.Move{Pit: 1}); !ok {
				t.Errorf("%v fell back", p)
			}
		}
	}
}

func TestTheFullestPitHasATile(t *testing.T) {
	p, err := mancala.Parse(mancala.Togyzkumalak, "162,0,0,0,0,0,0,0,0/0/0,0,0,0,0,0,0,0,0/0 a")
	if _, ok := uploaded(All()).Board(p, nil); err != nil || !ok {
		t.Errorf("%v fell back (error %v)", p, err)
	}
}

func TestBoardsFitAPhoneAndAMessage(t *testing.T) {
	set, longest := uploaded(All()), 0
	for _, e := range All() {
		longest = max(longest, len(e.Name()))
	}
	for pits, prefix := range map[int]string{3: "# <", 6: "# <", 7: "## <", 8: "# <", 9: "## <"} {
		p := start(t, mancala.Togyzkumalak, 9, 9)
		if pits <= mancala.MaxPits {
			p = start(t, mancala.Kalah, pits, 8)
		}
		text, _ := set.Board(p, nil)
		for line := range strings.SplitSeq(text, "\n") {
			if !strings.HasPrefix(line, prefix) {
				t.Errorf("%d pits: line %q does not start with %q", pits, line, prefix)
			}
		}
		const shortest = len("pa8_1")
		if worst := len(text) + strings.Count(text, "<")*(longest-shortest); worst >= 1250 {
			t.Errorf("%d pits may take %d characters", pits, worst)
		}
	}
}

func TestNilZeroAndClearedSetsAreEmpty(t *testing.T) {
	cleared, name := uploaded(All()), All()[0].Name()
	if !cleared.Has(name) {
		t.Fatalf("%s was not added", name)
	}
	cleared.Clear()
	for i, set := range []*Set{nil, {}, cleared} {
		if _, ok := set.Board(start(t, mancala.Classic, 6, 4), nil); ok || set.Has(name) {
			t.Errorf("set %d is not empty", i)
		}
	}
}

func TestBoardIsWholeOrAbsentWhileTheSetChanges(t *testing.T) {
	all, p := All()[:19], start(t, mancala.Classic, 6, 4)
	set := uploaded(all)
	want, _ := set.Board(p, nil)
	var wg sync.WaitGroup
	wg.Go(func() {
		for range 100 {
			set.Clear()
			for i, e := range all {
				set.Add(e.Name(), strconv.FormatInt(firstID+int64(i), 10))
			}
		}
	})
	for range 200 {
		if got, ok := set.Board(p, nil); ok && got != want {
			t.Errorf("got a partial board: %s", got)
		}
	}
	wg.Wait()
}
