package mancala

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// table returns the rows of a file in testdata, without its header.
func table(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	if len(rows) < 2 {
		t.Fatalf("%s has no rows", name)
	}
	return rows[1:]
}

// must is for values that a test needs before it can begin.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newGameOf(row []string) Game {
	return NewGame(must(Start(must(ParseRules(row[0])), must(strconv.Atoi(row[1])), must(strconv.Atoi(row[2])))))
}

func TestRecordedGamesEndAsRecorded(t *testing.T) {
	for _, row := range append(table(t, "games.tsv"), table(t, "world-games.tsv")...) {
		g, err := newGameOf(row).Replay(row[3])
		if err != nil || g.Position().String() != row[4] || g.Moves() != row[3] {
			t.Errorf("%v: got %v after %s (err %v)", row, g.Position(), g.Moves(), err)
		}
	}
}

func TestMoveCountsMatchOtherPrograms(t *testing.T) {
	for _, row := range append(table(t, "perft.tsv"), table(t, "world-perft.tsv")...) {
		t.Run(fmt.Sprintf("%s/%s", row[0], row[2]), func(t *testing.T) {
			t.Parallel()
			depth, want := must(strconv.Atoi(row[2])), must(strconv.Atoi(row[3]))
			if testing.Short() && depth > 7 {
				t.Skip("too deep for -short")
			}
			if got := perft(t, must(Parse(must(ParseRules(row[0])), row[1])), depth); got != want {
				t.Errorf("got %d leaves, want %d", got, want)
			}
		})
	}
}

func perft(t *testing.T, p Position, depth int) int {
	if depth == 1 {
		return len(p.Legal())
	}
	leaves := 0
	for _, pit := range p.Legal() {
		next, _, err := p.Play(pit)
		if err != nil {
			t.Fatalf("%v: %v", p, err)
		}
		leaves += perft(t, next, depth-1)
	}
	return leaves
}

func BenchmarkReplay(b *testing.B) {
	longest := map[string][]string{}
	for _, row := range table(b, "games.tsv") {
		if best, ok := longest[row[0]]; !ok || len(row[3]) > len(best[3]) {
			longest[row[0]] = row
		}
	}
	for _, rules := range AllRules() {
		row := longest[rules.String()]
		g := newGameOf(row)
		b.Run(fmt.Sprintf("%v/%dmoves", rules, len(row[3])), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(g.Replay(row[3]))
			}
		})
	}
}
