// Package puzzle sets and judges the daily puzzle. It keeps no state: a caller remembers only the step reached.
package puzzle

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// ErrNoSuchStep reports a step that a puzzle does not ask.
var ErrNoSuchStep = errors.New("no such step")

// Puzzle is a position that side A, to move, wins by just one move at each step.
type Puzzle struct {
	Date       time.Time // midnight UTC
	Difficulty int       // from 1 on Monday to MaxDifficulty on Sunday
	Depth      int       // the moves, by both sides, within which A can make sure of more than half of the seeds

	solution mancala.Game
	asked    []int // the ply of each step in solution
}

// Verdict judges an answer.
type Verdict struct {
	Right  bool
	Solved bool // it is right, and nothing more is asked

	// Line starts at the position asked, with the pit tried. If there is a next
	// step, it runs through the defence and any forced moves to that position.
	// Otherwise it is perfect play to the end of the game.
	Line mancala.Game

	// Score is the final store difference that the pit leads to, for its player.
	// It is exact if the verdict is proved, as a daily puzzle's always is.
	Score engine.Score
}

// Position returns the position of the first step.
func (p Puzzle) Position() mancala.Position { return p.solution.Start() }

// Steps returns the number of moves asked for.
func (p Puzzle) Steps() int { return len(p.asked) }

// Solution returns perfect play by both sides, from the first position to the end of the game.
func (p Puzzle) Solution() mancala.Game { return p.solution }

// Revealed returns the verdict whose line is the whole solution.
func (p Puzzle) Revealed() Verdict {
	lead := perfect.Lead(p.solution.Position(), mancala.A)
	return Verdict{Right: true, Solved: true, Line: p.solution, Score: engine.Score{Seeds: lead, Exact: true}}
}

// At returns the solution as far as the position asked once that many steps
// are solved, from 0 to Steps less one. Its Position is the one to show.
func (p Puzzle) At(step int) (mancala.Game, error) {
	if step < 0 || step >= p.Steps() {
		return mancala.Game{}, ErrNoSuchStep
	}
	return p.part(0, p.asked[step])
}

// Judge judges a pit in the position that [Puzzle.At] asks, in milliseconds and
// always alike. An illegal pit gets the error of [mancala.Position.Play].
func (p Puzzle) Judge(ctx context.Context, step, pit int) (Verdict, error) {
	if step < 0 || step >= p.Steps() {
		return Verdict{}, ErrNoSuchStep
	}
	ply, best := p.asked[step], perfect.Lead(p.solution.Position(), mancala.A)
	if pit != p.solution.History()[ply].Pit {
		return refute(ctx, p.solution.At(ply), pit)
	}
	v := Verdict{Right: true, Solved: step == p.Steps()-1, Score: engine.Score{Seeds: best, Exact: true}}
	end := p.solution.Len()
	if !v.Solved {
		end = p.asked[step+1]
	}
	var err error
	v.Line, err = p.part(ply, end)
	return v, err
}

func (p Puzzle) part(from, to int) (mancala.Game, error) {
	return mancala.NewGame(p.solution.At(from)).Replay(p.solution.Moves()[from:to])
}

// refute shows where a pit leads that is not a step's one winning move.
func refute(ctx context.Context, p mancala.Position, pit int) (Verdict, error) {
	line, _, err := mancala.NewGame(p).Play(pit)
	if err != nil {
		return Verdict{}, err
	}
	player, err := perfect.New(p.Rules())
	if err != nil {
		return Verdict{}, err
	}
	if line, err = player.Finish(ctx, line); err != nil {
		return Verdict{}, err
	}
	return Verdict{Line: line, Score: engine.Score{Seeds: perfect.Lead(line.Position(), p.Turn()), Exact: true}}, nil
}
