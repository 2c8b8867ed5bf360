package cli

import (
	"strings"
	"testing"
)

const (
	uneven       = "3,5,6,4,4,4/0/4,4,4,3,4,3/0 a"
	unevenAfter1 = "0,6,7,5,4,4/0/4,4,4,3,4,3/0 b"
	unevenRecord = "Kalah · Fair start\n🔵 a: Start\n🟥 b: Bo\n\n**Start**\n`" + uneven + "`\n**Moves**\n`1`\n**Position**\n`" + unevenAfter1 + "`"
)

func TestAStartReadsAsPeoplePasteIt(t *testing.T) {
	board, _, _ := strings.Cut(uneven, " ")
	for _, args := range [][]string{
		{"--from", uneven, "1"}, {"--from", "`" + uneven + "`\r\n", "1"}, {"--from", "3, 5, 6, 4, 4, 4 / 0 / 4,4,4,3,4,3 / 0  A", "1"},
		{"--from", board, "a", "1"}, {"--from=" + board, "a", "1"}, {"--from", uneven, "--pits", "6", "--seeds", "4", "1"},
		{unevenRecord}, {"--from", unevenRecord}, {"--from", unevenRecord, "1"}, {"--from", uneven, unevenRecord}, {"--from", unevenAfter1},
	} {
		if got, code := replayed(t, args...); code != 0 || !strings.HasSuffix(got, "\n"+unevenAfter1+"\n") {
			t.Errorf("%q: exit code %d with %s", args, code, got)
		}
	}
}

func TestARecordBringsItsRulesAndSize(t *testing.T) {
	const end = "0,3,3/0/2,2,2/0 b"
	if got, code := replayed(t, "Simple · 3 pits of 2 seeds Moves 21 Position 3,0,3/1/0,3,2/0 a"); code != 2 {
		t.Errorf("a wrong record: exit code %d with %s", code, got)
	}
	// Only in Simple does a last seed in the store end the turn.
	for _, record := range []string{"Moves 1 Position " + end, "Moves 2 Position 2,0,3/1/2,2,2/0 b"} {
		if got, code := replayed(t, "Simple · 3 pits of 2 seeds\n"+record); code != 0 {
			t.Errorf("%q: exit code %d with %s", record, code, got)
		}
	}
}

func TestAStartThatCannotBePlayedIsRefused(t *testing.T) {
	for want, args := range map[string][]string{
		"leave --pits out":  {"--from", uneven, "--pits", "4", "1"},
		"leave --seeds out": {"--from", uneven, "--seeds", "3", "1"},
		"the game is over":  {"--from", "0,0,0/5/0,0,0/7", "-", "1"},
		"would have ended":  {"--from", "0,0,0/5/1,0,0/7 a", "1"},
		"the side to move":  {"--from", "4,4,4/0/4,4,4/0", "1"},
		"needs a position":  {"--from", "", "1"},
		"gives its start":   {"--from", "Moves 361 Position " + after361},
		"leave --from out":  {"--from", after361, unevenRecord},
		"give the moves":    {},
	} {
		if got, code := replayed(t, args...); code != 2 || !strings.Contains(got, want) {
			t.Errorf("%q: exit code %d with %q, want 2 with %q", args, code, got, want)
		}
	}
}

func TestAGamePlayedFromAPositionEndsInARecordThatReplays(t *testing.T) {
	var out strings.Builder
	code := Run(t.Context(), Env{Args: []string{"play", "--from", "1,2,0/3/0,0,1/4", "b"}, Stdin: strings.NewReader("3\n"), Stdout: &out, Stderr: &out})
	const record = "Start: 1,2,0/3/0,0,1/4 b\nMoves: 3\n0,0,0/3/0,0,0/8 -\n"
	if code != 0 || !strings.HasSuffix(out.String(), record) {
		t.Fatalf("exit code %d with %s", code, &out)
	}
	if got, code := replayed(t, record); code != 0 {
		t.Errorf("exit code %d with %s", code, got)
	}
}
