package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

// puzzled runs puzzle on an evening that is already 5 January in UTC.
func puzzled(t *testing.T, args ...string) (string, int) {
	t.Helper()
	var out strings.Builder
	now := time.Date(2026, time.January, 4, 20, 0, 0, 0, time.FixedZone("", -8*60*60))
	code := Run(t.Context(), Env{Args: append([]string{"puzzle"}, args...), Stdout: &out, Stderr: &out, Clock: clockwork.NewFakeClockAt(now)})
	return out.String(), code
}

func TestPipedPuzzleEndsWithThePositionOfTheDayInUTC(t *testing.T) {
	p := mt.Must(puzzle.Daily(mancala.Kalah, time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC)))
	want, code := puzzled(t, "--rules", "kalah")
	if code != 0 || !strings.Contains(want, "Monday 2026-01-05") || !strings.HasSuffix(want, "\n"+p.Position().String()+"\n") || strings.Contains(want, "sowed") {
		t.Fatalf("exit code %d with:\n%s", code, want)
	}
	for _, date := range []string{"2026-01-05", "2026-1-5", " 2026/01/05\r\n", "'2026.1.5'"} {
		if got, code := puzzled(t, "--date", date, "--rules", " Kalah"); code != 0 || got != want {
			t.Errorf("%q: exit code %d with:\n%s", date, code, got)
		}
	}
}

func TestPuzzleNamesABadDateOrRuleSet(t *testing.T) {
	for arg, want := range map[string]string{
		"--date=2026-02-30": "no such date as 2026-02-30",
		"--date=2026-13-01": "no such date",
		"--date=05/01/2026": "YYYY-MM-DD",
		"--date=":           "YYYY-MM-DD",
		"--rules=oware":     "only for classic and kalah, not oware",
		"--rules=chess":     `only for classic and kalah, not "chess"`,
	} {
		if got, code := puzzled(t, arg); code != 2 || !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: exit code %d with %q, want 2 with %q", arg, code, got, want)
		}
	}
}
