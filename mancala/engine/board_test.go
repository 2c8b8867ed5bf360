package engine

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mancalabot/mancala"
)

// checkSeeded is [rapid.Check] with the same cases on every run, unless -rapid.seed is given.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// drawScattered draws an unfinished position of any size with up to that many seeds in play.
func drawScattered(t *rapid.T, seeds int, rules ...mancala.Rules) mancala.Position {
	pits := rapid.IntRange(mancala.MinPits, mancala.MaxPits).Draw(t, "pits")
	left := rapid.IntRange(2, seeds).Draw(t, "seeds")
	ours := rapid.IntRange(1, left-1).Draw(t, "ours")
	row := func(left int) string {
		counts := make([]int, pits)
		for left > 0 {
			heap := rapid.IntRange(1, left).Draw(t, "heap")
			counts[rapid.IntRange(0, pits-1).Draw(t, "pit")] += heap
			left -= heap
		}
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(counts), "[]"), " ", ",")
	}
	notation := fmt.Sprintf("%s/%d/%s/0 %s", row(ours), min(3, maxSeeds-left), row(left-ours), rapid.SampledFrom([]string{"a", "b"}).Draw(t, "turn"))
	p, err := mancala.Parse(rapid.SampledFrom(rules).Draw(t, "rules"), notation)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// referenceRow is a line of test data: rules, a position, a number and one more field.
type referenceRow struct {
	position mancala.Position
	number   int
	last     string
}

func referenceRows(t testing.TB, name string) []referenceRow {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile("../testdata/" + name)
	must(err)
	var rows []referenceRow
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		rules, err := mancala.ParseRules(fields[0])
		must(err)
		p, err := mancala.Parse(rules, fields[1])
		must(err)
		number, err := strconv.Atoi(fields[2])
		must(err)
		rows = append(rows, referenceRow{p, number, fields[3]})
	}
	return rows
}

func TestPackedMovesAgreeWithPosition(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		p := drawScattered(t, maxSeeds, mancala.Kalah, mancala.Classic, mancala.Simple)
		s := sowerFor(p.Rules(), p.Pits())
		for !p.Over() {
			pit := rapid.SampledFrom(p.Legal()).Draw(t, "move")
			want, move, err := p.Play(pit)
			next, gain, again, over := s.move(pack(p), p.Pits()-pit)
			if err != nil || next != pack(want) || again != move.ExtraTurn || over != want.Over() ||
				gain != storeLead(want, p.Turn())-storeLead(p, p.Turn()) {
				t.Fatalf("%v %v, pit %d: got %x, gain %d, again %t, over %t; want %v (%v)", p.Rules(), p, pit, next, gain, again, over, want, err)
			}
			p = want
		}
	})
}

func TestPackedMovesMatchPerft(t *testing.T) {
	var leaves func(s *sower, b board, depth int) int
	leaves = func(s *sower, b board, depth int) (count int) {
		for left := occupied(b.us); left != 0; left &= left - 1 {
			if next, _, _, over := s.move(b, lowest(left)); over || depth == 1 {
				count++
			} else {
				count += leaves(s, next, depth-1)
			}
		}
		return count
	}
	for _, row := range referenceRows(t, "perft.tsv") {
		if p := row.position; p.Rules() <= mancala.Simple {
			if got := leaves(sowerFor(p.Rules(), p.Pits()), pack(p), row.number); strconv.Itoa(got) != row.last {
				t.Errorf("%v %v, depth %d: %d leaves, want %s", p.Rules(), p, row.number, got, row.last)
			}
		}
	}
}
