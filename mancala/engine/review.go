package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"mancalabot/mancala"
)

const (
	reviewTime  = 3500 * time.Millisecond
	reviewNodes = 64 << 20

	reviewHalving  = 3   // a move's accuracy halves with each loss of this many seeds
	reviewDecisive = 3   // the most moves called decisive
	reviewMinSwing = 0.1 // see reviewSwing
)

// Verdict judges one move.
type Verdict struct {
	Best  int  // a best pit: the one played, if Loss is 0
	Loss  int  // how much the move took from its player's final store difference
	Exact bool // Best and Loss are proved
}

// Report is the review of a game.
type Report struct {
	Scores   []Score    // for side A, at the start and after each move
	Moves    []Verdict  // one for each move
	Accuracy [2]float64 // for each side, from 0 to 100
	Decisive []int      // up to 3 indexes into Moves, in order: the losses that mattered most
}

// Review judges every move of a game, which need not have been played to its
// end. It takes at most about 4 seconds. A nearer deadline on ctx makes it
// shallower; it fails only if ctx is cancelled.
func Review(ctx context.Context, g mancala.Game) (Report, error) {
	allowed := reviewTime
	if deadline, ok := ctx.Deadline(); ok {
		allowed = min(allowed, time.Until(deadline)*3/4)
	}
	return reviewWithin(ctx, g, time.Now().Add(allowed), reviewNodes)
}

// reviewWithin works from the last position to the first. Endgames are proved
// quickly, which leaves both their values and their time to earlier positions.
func reviewWithin(ctx context.Context, g mancala.Game, deadline time.Time, nodes int) (Report, error) {
	r := Report{Scores: make([]Score, g.Len()+1), Moves: make([]Verdict, g.Len())}
	history := g.History()
	s := newAnalyst(ctx, g.Start(), deadline)
	defer s.release()

	for ply := g.Len(); ply >= 0; ply-- {
		if err := ctx.Err(); errors.Is(err, context.Canceled) {
			return Report{}, err
		}
		p := g.At(ply)
		if p.Over() {
			r.Scores[ply] = Score{storeLead(p, mancala.A), true}
			continue
		}
		share := time.Until(deadline) / time.Duration(ply+1)
		q := searchQuery{game: g, ply: ply, margin: true, limits: searchLimits{searchMaxDepth, nodes / (ply + 1), time.Now().Add(share)}}
		if ply < g.Len() {
			q.played, q.outcome = history[ply].Pit, r.Scores[ply+1].seenBy(p.Turn())
		}
		a := s.bestAnswer(q)
		nodes -= s.nodes
		r.Scores[ply] = a.score().seenBy(p.Turn())
		if ply < g.Len() {
			v := Verdict{Best: q.played, Exact: a.proved && !a.playedGuessed}
			if loss := searchSeeds(a.value - a.played); loss > 0 {
				v.Best, v.Loss = a.pit, loss
			}
			r.Moves[ply] = v
			if a.proved {
				// An exact score says more of the next one than its own estimate does.
				r.Scores[ply+1] = Score{a.score().Seeds - v.Loss, v.Exact}.seenBy(p.Turn())
			}
		}
	}
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return Report{}, err
	}
	r.Accuracy, r.Decisive = reviewAccuracy(g, r.Moves), reviewTurningPoints(g, r)
	return r, nil
}

// seenBy turns a score for side A into one for side, or back.
func (s Score) seenBy(side mancala.Side) Score {
	if side == mancala.B {
		s.Seeds = -s.Seeds
	}
	return s
}

// reviewAccuracy averages over the moves in which a side had a choice.
func reviewAccuracy(g mancala.Game, moves []Verdict) [2]float64 {
	var sum, count [2]float64
	for ply, verdict := range moves {
		if p := g.At(ply); len(p.Legal()) > 1 {
			sum[p.Turn()] += math.Exp2(-float64(verdict.Loss) / reviewHalving)
			count[p.Turn()]++
		}
	}
	accuracy := [2]float64{100, 100}
	for side := range accuracy {
		if count[side] > 0 {
			accuracy[side] *= sum[side] / count[side]
		}
	}
	return accuracy
}

func reviewTurningPoints(g mancala.Game, r Report) []int {
	start := g.Start()
	total := pack(start).seeds() + start.Store(mancala.A) + start.Store(mancala.B)
	swings := make([]float64, len(r.Moves))
	var plies []int
	for ply, verdict := range r.Moves {
		swings[ply] = reviewSwing(r.Scores[ply].seenBy(g.At(ply).Turn()).Seeds, verdict, total)
		if swings[ply] >= reviewMinSwing {
			plies = append(plies, ply)
		}
	}
	slices.SortStableFunc(plies, func(a, b int) int { return cmp.Compare(swings[b], swings[a]) })
	plies = plies[:min(len(plies), reviewDecisive)]
	slices.Sort(plies)
	return plies
}

// reviewSwing is how far a move lowered its player's prospects, which run from
// -1 to 1 and level off once the lead is a large part of the total seeds. A
// move proved to change the result counts for more.
func reviewSwing(before int, v Verdict, total int) float64 {
	prospects := func(lead int) float64 { return math.Tanh(5 * float64(lead) / float64(total)) }
	after := before - v.Loss
	swing := prospects(before) - prospects(after)
	if v.Exact {
		swing += float64(cmp.Compare(before, 0)-cmp.Compare(after, 0)) / 2
	}
	return swing
}
