package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

func TestPuzzleIsPlayedToEachOfItsEnds(t *testing.T) {
	p := mt.Must(puzzle.Daily(mancala.Classic, time.Date(2026, time.January, 8, 0, 0, 0, 0, time.UTC)))
	var pits strings.Builder
	for step := range p.Steps() {
		fmt.Fprintln(&pits, p.Solution().History()[mt.Must(p.At(step)).Len()].Pit)
	}
	right := pits.String()
	first := p.Solution().History()[0].Pit
	wrong := slices.DeleteFunc(p.Position().Legal(), func(pit int) bool { return pit == first })[0]
	end := p.Solution().Position()
	win := fmt.Sprintf("Player A wins, %d to %d.\n", end.Store(mancala.A), end.Store(mancala.B))

	for typed, want := range map[string]struct{ has, lacks string }{
		right:                       {win + "\nSolved on try 1.\n", "does not win"},
		"9\n" + right:               {"Solved on try 1.", "does not win"},
		fmt.Sprintln(wrong) + right: {"Solved on try 2.", "The solution"},
		fmt.Sprintln(wrong):         {fmt.Sprintf("Pit %d does not win.\nPlayer A sowed pit %[1]d", wrong), "Player A wins"},
		"Solution \r\n":             {fmt.Sprintf("The solution:\nPlayer A sowed pit %d", first), "Solved"},
		"QUIT\n" + right:            {p.Position().String(), "sowed pit"},
	} {
		var out strings.Builder
		err := PlayPuzzle(t.Context(), strings.NewReader(typed), &out, p)
		if got := out.String(); err != nil || !strings.Contains(got, want.has) || strings.Contains(got, want.lacks) {
			t.Errorf("%q: want %q and no %q, got %v after:\n%s", typed, want.has, want.lacks, err, got)
		}
	}
}
