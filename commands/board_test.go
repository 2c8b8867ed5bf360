package commands

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

var boardLine = regexp.MustCompile("^`(.)` ([^ ]+) (?:store|`(.)`)\n?$")

// width counts the emoji in some text.
func width(text string) (n int) {
	for _, r := range text {
		if r == '\u20e3' || unicode.Is(unicode.So, r) {
			n++
		}
	}
	return n
}

// count reads the number among some cells.
func count(cells string) int {
	return mt.Must(strconv.Atoi(strings.ReplaceAll(strings.Trim(cells, "🔵🟥"), "\ufe0f\u20e3", "")))
}

// showsPit reports whether some cells give a pit's count, or a tuzdyk's cross among its owner's marks.
func showsPit(cells string, p mancala.Position, side mancala.Side, pit int) bool {
	if pit == p.Tuzdyk(side) {
		return cells != "❎" && strings.Trim(cells, view.SideMarks[side.Other()]) == "❎"
	}
	return count(cells) == p.Seeds(side, pit)
}

// checkBoard reads a board as a player would, and compares what it sees with the match.
func checkBoard(t *testing.T, m match.Match) {
	t.Helper()
	msg, p := inUnicode(m), m.Position()
	var lines [][]string
	for line := range strings.Lines(sendable(t, msg)) {
		if n := width(line); n > 10 {
			t.Errorf("%d emoji in %q", n, line)
		}
		if parts := boardLine.FindStringSubmatch(line); parts != nil {
			lines = append(lines, parts)
		}
	}
	if len(lines) != p.Pits()+2 {
		t.Fatalf("%d lines for %v:\n%s", len(lines), p, msg.Content)
	}
	var drawn [2][]int // each side's pit numbers, from the top
	for i, line := range lines {
		sound := width(line[2]) == width(lines[0][2])
		switch left, right, _ := strings.Cut(line[2], "🟫"); i {
		case 0:
			sound = sound && count(left) == p.Store(mancala.B)
		case len(lines) - 1:
			sound = sound && count(left) == p.Store(mancala.A)
		default:
			a, b := count(line[1]), count(line[3])
			drawn[mancala.A], drawn[mancala.B] = append(drawn[mancala.A], a), append(drawn[mancala.B], b)
			sound = sound && a == i && b == p.Pits()+1-i && width(left) == width(right) &&
				showsPit(left, p, mancala.A, a) && showsPit(right, p, mancala.B, b)
		}
		if !sound {
			t.Fatalf("line %d is crooked, or is not of %v:\n%s", i, p, msg.Content)
		}
	}

	var labels, want []int
	for _, b := range buttonsOf(msg) {
		if id, ok := mustParse(t, b.CustomID).(sowButton); ok {
			pit := count(b.Label[:1])
			labels = append(labels, pit)
			if id != (sowButton{m.ID, m.Ply(), pit}) || b.Disabled == slices.Contains(p.Legal(), pit) {
				t.Fatalf("button %+v in %v", b, p)
			}
		}
	}
	if !m.Over() {
		want = drawn[p.Turn()]
	}
	if !slices.Equal(labels, want) || strings.Contains(msg.Content, "**Your move,** "+english.Name(m, m.Mover())) == m.Over() {
		t.Fatalf("buttons %v, want %v, or the wrong mover for %v:\n%s", labels, want, p, msg.Content)
	}
}

// everyStart returns the opening of every rule set, in every size that it allows.
func everyStart() (starts []mancala.Position) {
	for _, rules := range mancala.AllRules() {
		if pits, seeds, only := rules.Board(); only {
			starts = append(starts, mt.Must(mancala.Start(rules, pits, seeds)))
			continue
		}
		for pits := mancala.MinPits; pits <= mancala.MaxPits; pits++ {
			for seeds := mancala.MinSeeds; seeds <= mancala.MaxSeeds; seeds++ {
				starts = append(starts, mt.Must(mancala.Start(rules, pits, seeds)))
			}
		}
	}
	return starts
}

func TestEveryBoardOfRandomGamesReadsTrue(t *testing.T) {
	for _, start := range everyStart() {
		pits, seeds := start.Pits(), start.Seeds(mancala.A, 1)
		t.Run(fmt.Sprintf("%v %dx%d", start.Rules(), pits, seeds), func(t *testing.T) {
			game := mt.Setup{ID: 1<<63 - 1, Start: start}.Random(uint64(10*pits + seeds))
			for _, m := range game {
				checkBoard(t, m)
			}
			sendable(t, recordMessage(english, game[len(game)-1]))
		})
	}
}

func TestATuzdykShowsItsOwner(t *testing.T) {
	p := mt.Must(mancala.Parse(mancala.Togyzkumalak, "1,x,1,1,1,1,1,1,101/20/1,1,1,1,x,1,1,1,1/26 a"))
	checkBoard(t, mt.Setup{Start: p}.Playing(""))
}

func TestThreeDigitCountsKeepTheBoardAligned(t *testing.T) {
	for _, notation := range []string{
		"120,0,0,0,0,0,0,1/0/1,0,0,0,0,0,0,6/0 a",
		"1,0,10/0/0,100,1/9 b",
		"1,0,1/124/1,0,1/0 a",
		"1,0,10/5/1,0,1/110 b",
	} {
		for _, m := range (mt.Setup{Start: mt.Must(mancala.Parse(mancala.Kalah, notation))}).Random(1) {
			checkBoard(t, m)
		}
	}
}

func TestAButtonDoesNotCallTheOpponentsPassAnExtraTurn(t *testing.T) {
	p := mt.Must(mancala.Parse(mancala.Congkak, "1,0,1,0,0,0,0/45/0,0,0,0,0,6,0/45 a"))
	rows, _ := pitRows(rowsInExercise, p, english, true, 3, func(int) button { return sowButton{} })
	mt.Same(t, "label", rows[0][0].Label, "1 +7")
}
