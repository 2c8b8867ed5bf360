package puzzle

import (
	"context"
	"math/rand/v2"
	"time"

	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

const (
	searchTime = 400 * time.Millisecond
	replyLevel = engine.MaxLevel - 1 // the strongest that answers at once, and always alike
)

// Exercise asks for a better move than a mistake in a game, under any rules. It has one step.
type Exercise struct {
	Game mancala.Game
	Ply  int // the mistake's index in the game's moves
	Best int // the pit that the review preferred
}

// Mistakes returns an exercise for each of a side's decisive moves in the review of g, in order.
func Mistakes(g mancala.Game, review engine.Report, side mancala.Side) []Exercise {
	var exercises []Exercise
	for _, ply := range review.Decisive {
		if g.At(ply).Turn() == side {
			exercises = append(exercises, Exercise{g, ply, review.Moves[ply].Best})
		}
	}
	return exercises
}

// Position returns the position asked.
func (e Exercise) Position() mancala.Position { return e.Game.At(e.Ply) }

// Judge accepts any pit as good as the best. An illegal pit gets the error of
// [mancala.Position.Play]. Judging e.Best gives the solution.
//
// Beyond small endgames of Classic and Kalah it searches for up to 0.3 s, with a
// table of up to 24 MiB. Short of a proof, that never overrules the longer review:
// e.Best is right, and the move played is wrong.
func (e Exercise) Judge(ctx context.Context, pit int) (Verdict, error) {
	if e.Ply < 0 || e.Ply >= e.Game.Len() {
		return Verdict{}, ErrNoSuchStep
	}
	p := e.Position()
	if rules := p.Rules(); (rules == mancala.Classic || rules == mancala.Kalah) &&
		p.Pits() <= mancala.DefaultPits && perfect.InPlay(p) <= perfect.MaxSeeds {
		return judgeExactly(ctx, p, pit)
	}

	line, move, err := mancala.NewGame(p).Play(pit)
	if err != nil {
		return Verdict{}, err
	}
	brief, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	review, err := engine.Review(brief, line)
	if err != nil {
		return Verdict{}, err
	}
	best, found := review.Scores[0].Seeds, review.Moves[0]
	if p.Turn() == mancala.B {
		best = -best
	}
	v := Verdict{Loss: found.Loss, Score: engine.Score{Seeds: best - found.Loss, Exact: found.Exact && !e.canRepeat()}}
	switch {
	case v.Score.Exact:
	case pit == e.Best:
		v.Loss = 0
	case pit == e.Game.History()[e.Ply].Pit:
		v.Loss = max(v.Loss, 1)
	}
	v.Right, v.Solved = v.Loss == 0, v.Loss == 0
	v.Line, err = reply(ctx, line, move)
	return v, err
}

// canRepeat reports whether a position from before the one asked, of which the
// search knows nothing, could arise again and end the game.
func (e Exercise) canRepeat() bool {
	return e.Position().Rules() == mancala.Oware && e.Ply > 0 && e.Game.History()[e.Ply-1].Captured == 0
}

// reply plays the rest of the turn that move began, and then the opponent's.
func reply(ctx context.Context, line mancala.Game, move mancala.Move) (mancala.Game, error) {
	random := rand.New(rand.NewPCG(0, 0))
	for replied := false; !replied && !line.Position().Over(); {
		replied = line.Position().Turn() != move.Side
		pits, err := engine.Turn(ctx, line, replyLevel, random)
		if err != nil {
			return line, err
		}
		for _, pit := range pits {
			if line, _, err = line.Play(pit); err != nil {
				return line, err
			}
		}
	}
	return line, nil
}
