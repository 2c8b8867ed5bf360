package terminal

import (
	"strings"
	"testing"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

func TestSolutionSpeaksForTheSideToMove(t *testing.T) {
	for value, want := range map[int]string{
		6:  "Value: +6 (with perfect play, Player B wins by 6 seeds)",
		0:  "Value: 0 (with perfect play, the game is a draw)",
		-1: "Value: -1 (with perfect play, Player B loses by 1 seed)",
	} {
		var out strings.Builder
		err := Solution(&out, position(t, mancala.Kalah, "1,0,0/3/0,1,1/0 b"), engine.Solution{Value: value, Pit: 3})
		if err != nil || !strings.HasSuffix(out.String(), want+"\nBest pit: 3\n") {
			t.Errorf("got %v and:\n%s", err, &out)
		}
	}
}

func TestReviewTellsEstimatesFromProofs(t *testing.T) {
	const want = `
 Move  Player  Pit  Score  Loss  Better
Start                 ~+4
    1       A    1     -2    ~6  pit 3  ← decisive
    2       B    2     -2     0

Accuracy
- Player A: 25%
- Player B: 100%

Decisive moves
- Move 1: Player A sowed pit 1. Pit 3 was better by 6 seeds (estimated).
`
	var out strings.Builder
	err := Review(&out, mt.Must(mancala.NewGame(position(t, mancala.Kalah, opening)).Replay("12")), engine.Report{
		Scores:   []engine.Score{{Seeds: 4}, {Seeds: -2, Exact: true}, {Seeds: -2, Exact: true}},
		Moves:    []engine.Verdict{{Best: 3, Loss: 6}, {Best: 2, Exact: true}},
		Accuracy: [2]float64{25.9, 100},
		Decisive: []int{0},
	})
	if err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}
