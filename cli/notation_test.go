package cli

import (
	"strings"
	"testing"
)

func replayed(t *testing.T, args ...string) (string, int) {
	t.Helper()
	var out strings.Builder
	code := Run(t.Context(), Env{Args: append([]string{"replay"}, args...), Stdout: &out, Stderr: &out})
	return out.String(), code
}

const after361 = "4,4,0,5,5,0/2/0,6,6,6,5,5/0 a"

func TestMovesReadAsPeopleWriteThem(t *testing.T) {
	want, _ := replayed(t, "361")
	if !strings.HasSuffix(want, "\n"+after361+"\n") {
		t.Fatalf("361 gave %s", want)
	}
	for _, args := range [][]string{
		{"3 6 1"}, {"3", "6", "1"}, {"3,6,1"}, {"3, 6, 1"}, {"3-6-1"}, {"361 "}, {"\ufeff36\u00a01\r\n"}, {"'361'"}, {"`361`"},
		{"1. 36 1"}, {"1.", "36", "1"}, {"1.36 1"}, {"1. 3\n2. 6\n3. 1"}, {"1) 36 2) 1"},
		{"Moves: 361\n" + after361},
		{"Classic · 6×4\n🔵 a: Moves 2\n🔴 b: Bo\n\nMoves\n361\nPosition\n" + after361},
		{"**Moves**\r\n`361`\r\n**Position**\r\n`" + after361 + "`"},
	} {
		if got, code := replayed(t, args...); got != want || code != 0 {
			t.Errorf("%q: exit code %d with %s", args, code, got)
		}
	}
}

func TestARecordWithoutMovesIsTheStart(t *testing.T) {
	const start = "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a"
	if got, code := replayed(t, "Moves\nNone yet\nPosition\n"+start); code != 0 || !strings.HasSuffix(got, start+"\n") {
		t.Errorf("exit code %d with %s", code, got)
	}
}

func TestMovesThatCouldBeMisreadAreRefused(t *testing.T) {
	for moves, want := range map[string]string{
		"3. 6. 1.":                       `"3." is not the next move number`,
		"1. 2. 3":                        `"2." is not the next move number`,
		"361.":                           `"361." is not the next move number`,
		"36 1. 2":                        `"1." is not the next move number`,
		"1.":                             "no move follows",
		"1.2.3":                          "cannot sow '.'",
		"3 6 x":                          "move 3: cannot sow 'x'",
		"Moves 362 Position " + after361: "--rules",
	} {
		if got, code := replayed(t, moves); code != 2 || !strings.Contains(got, want) {
			t.Errorf("%q: exit code %d with %q, want 2 with %q", moves, code, got, want)
		}
	}
}
