package engine

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"mancalabot/mancala"
)

// knownAnswer is a row of perft.tsv or solved.tsv.
type knownAnswer struct {
	position mancala.Position
	number   int    // the depth, or the value
	text     string // the leaves, or the best pits
}

func knownAnswers(tb testing.TB, name string) []knownAnswer {
	tb.Helper()
	data, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	var rows []knownAnswer
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		rules, err := mancala.ParseRules(fields[0])
		if err != nil {
			tb.Fatal(err)
		}
		number, err := strconv.Atoi(fields[2])
		if err != nil {
			tb.Fatal(err)
		}
		rows = append(rows, knownAnswer{gameFrom(tb, rules, fields[1], "").Position(), number, fields[3]})
	}
	return rows
}

func gameFrom(tb testing.TB, rules mancala.Rules, position, moves string) mancala.Game {
	tb.Helper()
	p, err := mancala.Parse(rules, position)
	if err != nil {
		tb.Fatal(err)
	}
	g, err := mancala.NewGame(p).Replay(moves)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func TestEveryVariantAgreesWithRules(t *testing.T) {
	random := seededRandom(1)
	for n := range 900 {
		rules := mancala.AllRules()[n%len(mancala.AllRules())]
		if ruleSets[rules].kazan != nil {
			continue // see TestKazanMovesAgreeWithRules
		}
		pits, seeds, only := rules.Board()
		if !only {
			pits = mancala.MinPits + random.IntN(mancala.MaxPits-mancala.MinPits+1)
			seeds = mancala.MinSeeds + random.IntN(mancala.MaxSeeds)
		}
		g := playedAtRandom(newGameOf(t, rules, pits, seeds), 1000, random)
		v := variantOf(g.Start())
		for ply := range g.Len() {
			p := g.At(ply)
			b, lead := pack(p), storeLead(p, p.Turn())
			for i := range v.pits {
				after, move, err := p.Play(v.pits - i)
				if v.legal(b, i) != (err == nil) {
					t.Fatalf("%v %v, pit %d: legal is %v, but the rules say %v", v.rules, p, v.pits-i, v.legal(b, i), err)
				}
				if err != nil {
					continue
				}
				want := variantMove{pack(after), storeLead(after, p.Turn()) - lead, move.ExtraTurn, after.Over()}
				if got := v.play(b, i, lead); got != want {
					t.Fatalf("%v %v, pit %d: got %+v, want %+v", v.rules, p, v.pits-i, got, want)
				}
			}
		}
	}
}

func TestEveryVariantCountsTheKnownMoves(t *testing.T) {
	for _, row := range append(knownAnswers(t, "perft.tsv"), knownAnswers(t, "world-perft.tsv")...) {
		if len(row.text) > 7 {
			continue // ten million leaves and more are slow under the race detector
		}
		p := row.position
		v := variantOf(p)
		var got int
		if lead := storeLead(p, p.Turn()); v.kazan != nil {
			got = v.kazanLeaves(packKazan(p), lead, row.number)
		} else {
			got = v.leaves(pack(p), lead, row.number)
		}
		if strconv.Itoa(got) != row.text {
			t.Errorf("%v at depth %d: %d leaves, want %s", v.rules, row.number, got, row.text)
		}
	}
}

func (v *variant) leaves(b board, lead, depth int) (count int) {
	for i := range v.pits {
		if !v.legal(b, i) {
			continue
		}
		if depth == 1 {
			count++
		} else if m := v.play(b, i, lead); m.again {
			count += v.leaves(m.next, lead+m.gain, depth-1)
		} else {
			count += v.leaves(m.next, -lead-m.gain, depth-1)
		}
	}
	return count
}

func (v *variant) kazanLeaves(b kazanBoard, lead, depth int) (count int) {
	if depth == 0 {
		return 1
	} else if b.ends(lead) {
		return 0
	}
	for i := range v.pits {
		if b.at(i) > 0 {
			next, gain, _ := v.kazan.sow(b, i)
			count += v.kazanLeaves(next, -lead-gain, depth-1)
		}
	}
	return count
}
