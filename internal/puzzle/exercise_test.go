package puzzle

import (
	"errors"
	"testing"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

func exerciseIn(rules mancala.Rules, position, played string, best int) Exercise {
	return Exercise{Game: must(mancala.NewGame(must(mancala.Parse(rules, position))).Replay(played)), Best: best}
}

// minimax is side's final lead by the rules alone.
func minimax(p mancala.Position, side mancala.Side) int {
	best := p.Store(side) - p.Store(side.Other())
	for i, pit := range p.Legal() {
		if value := minimax(after(p, pit), side); i == 0 || (value > best) == (p.Turn() == side) {
			best = value
		}
	}
	return best
}

func TestAnExerciseAcceptsEveryBestMove(t *testing.T) {
	ties, wrong := 0, 0
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah, mancala.Simple, mancala.Avalanche} {
		for _, position := range []string{"1,2,1/3/2,1,1/4 a", "1,0,2/5/1,1,2/3 b"} {
			e := exerciseIn(rules, position, "1", 3)
			p, right := e.Position(), 0
			best := minimax(p, p.Turn())
			for _, pit := range p.Legal() {
				v, want := must(e.Judge(t.Context(), pit)), minimax(after(p, pit), p.Turn())
				if v.Right != (want == best) || v.Solved != v.Right || v.Loss != best-want ||
					v.Score != (engine.Score{Seeds: want, Exact: true}) || v.Line.At(1) != after(p, pit) {
					t.Errorf("%v %v: pit %d is worth %d of %d, but got %+v", rules, p, pit, want, best, v)
				}
				if v.Right {
					right++
				}
			}
			ties, wrong = ties+right-1, wrong+len(p.Legal())-right
		}
	}
	if ties == 0 || wrong == 0 {
		t.Errorf("the positions hold %d ties and %d wrong moves", ties, wrong)
	}
}

func TestAnEstimateNeverOverrulesTheReview(t *testing.T) {
	// No search would agree with this review, since pit 6 captures five seeds.
	e := exerciseIn(mancala.Oware, "4,4,4,4,4,2/0/1,2,6,6,6,5/0 a", "6", 1)
	for pit, right := range map[int]bool{1: true, 6: false} {
		v := must(e.Judge(t.Context(), pit))
		if v.Right != right || v.Score.Exact || (v.Loss == 0) != right || v.Line.Len() != 2 {
			t.Errorf("pit %d: %+v", pit, v)
		}
	}
}

func TestAnExerciseRefusesWhatCannotBePlayed(t *testing.T) {
	e := exerciseIn(mancala.Simple, "1,0,1/0/1,1,1/0 a", "1", 3)
	if _, err := e.Judge(t.Context(), 2); !errors.Is(err, mancala.ErrEmptyPit) {
		t.Errorf("an empty pit: %v", err)
	}
	e.Ply = 1
	if _, err := e.Judge(t.Context(), 1); !errors.Is(err, ErrNoSuchStep) {
		t.Errorf("past the last move: %v", err)
	}
}

func TestMistakesAreOneSidesDecisiveMoves(t *testing.T) {
	g := must(mancala.NewGame(must(mancala.Start(mancala.Simple, 6, 4))).Replay("1234"))
	review := engine.Report{Moves: []engine.Verdict{{Best: 6}, {Best: 2}, {Best: 4}, {Best: 5}}, Decisive: []int{0, 3}}
	if got := Mistakes(g, review, mancala.B); len(got) != 1 || got[0].Position() != g.At(3) || got[0].Best != 5 {
		t.Errorf("got %+v", got)
	}
}
