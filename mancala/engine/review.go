package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"mancalabot/mancala"
)

var reviewBudget = budget{proofs: 48 << 20, searches: 16 << 20, cache: 96 << 20, oware: 11}

const (
	reviewHalving  = 3 // a move's accuracy halves with each loss of this many seeds
	reviewDecisive = 3 // the most moves called decisive

	// closeLoss is the largest loss that an estimate is too rough to blame on a move.
	closeLoss = 2
)

// Verdict judges one move.
type Verdict struct {
	Best  int  // a best pit: the one played, if Loss is 0
	Loss  int  // how much the move took from its player's final store difference
	Exact bool // Best and Loss are proved
}

// Report is the review of a game.
type Report struct {
	Scores []Score // for side A, at the start and after each move
	// Proved says of each score whether its sign is proved: a win, a draw or a
	// loss. It can be where the margin is only an estimate.
	Proved   []bool
	Moves    []Verdict  // one for each move; its Loss is the step between two Scores
	Accuracy [2]float64 // for each side, from 0 to 100; 100 for one that never had a choice
	// Decisive has up to 3 indexes into Moves, in order: the last move to change the result,
	// and the other losses that mattered most. It is empty only if no move lost anything.
	Decisive []int
}

// Review judges every move of a game, which need not have been played to its end.
// A game always gets the same report, on any machine. That takes some seconds, and
// about 120 MB, which is given back. The only error is ctx's, if ctx ends.
func Review(ctx context.Context, g mancala.Game) (Report, error) {
	return reviewWithin(ctx, g, reviewBudget)
}

func reviewWithin(ctx context.Context, g mancala.Game, allowed budget) (Report, error) {
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	a := newAnalyst(ctx, g.Start(), allowed)
	defer a.release()
	t := newTrail(g, 0)
	a.prove(t)
	a.estimate(g, t)

	r := Report{Scores: t.scores(), Proved: make([]bool, len(t)), Moves: make([]Verdict, g.Len())}
	for ply := range t {
		r.Proved[ply] = t[ply].decided()
	}
	for ply := range r.Moves {
		s := &t[ply]
		side := s.position.Turn()
		v := Verdict{Best: s.played, Loss: r.Scores[ply].seenBy(side).Seeds - r.Scores[ply+1].seenBy(side).Seeds}
		v.Exact = s.forced() || s.solved() && t[ply+1].exact()
		if v.Loss > 0 {
			v.Best = a.betterPit(g, t, ply)
		}
		r.Moves[ply] = v
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	r.Accuracy, r.Decisive = reviewAccuracy(g, r.Moves), reviewTurningPoints(g, r)
	return r, nil
}

// scores returns a score for side A in each position. The scores keep within
// what is proved, and no move raises its player's.
func (t trail) scores() []Score {
	scores := make([]Score, len(t))
	set := func(i int, side mancala.Side, value int) { scores[i] = Score{value, t[i].exact()}.seenBy(side) }

	// A position is worth what the move played led to, unless another move looked clearly better.
	for i, s := range slices.Backward(t) {
		side, value := s.position.Turn(), searchSeeds(s.guess.value)
		if s.played != 0 {
			outcome := scores[i+1].seenBy(side).Seeds
			if s.guess.pit == s.played || searchSeeds(s.guess.value-s.guess.played) == 0 || value-outcome <= closeLoss {
				value = outcome
			}
		}
		set(i, side, s.clamp(value))
	}
	// A proof can leave a small loss that only an estimate supports. The estimate gives way.
	for i, s := range t[:len(t)-1] {
		side := s.position.Turn()
		if before := scores[i].seenBy(side).Seeds; before-scores[i+1].seenBy(side).Seeds <= closeLoss || s.forced() {
			set(i+1, side, t.outcome(i).clamp(before))
		}
	}
	return scores
}

// betterPit returns the best pit at t[i] other than the one played.
func (a *analyst) betterPit(g mancala.Game, t trail, i int) int {
	s := &t[i]
	switch guessed := !s.solved() && s.guess.pit != s.played; {
	case s.pit != s.played && (!guessed || searchSeeds(s.guess.value) <= s.sure):
		return s.pit
	case guessed:
		return s.guess.pit
	}
	// Only the scores around it show that the move lost something, so it is ruled out.
	worst := storeLead(s.position, s.position.Turn()) - seedsInPlay(s.position) - 1
	q := searchQuery{game: g, ply: s.ply, played: s.played, outcome: Score{worst, true}, margin: true}
	q.limits = searchLimits{searchMaxDepth, 64 * searchPoll, never}
	return a.searcher.answer(q).pit
}

// provedTurn reports whether that move is proved to have changed the result.
func (r Report) provedTurn(ply int) bool { return r.turned(ply) && r.Proved[ply] && r.Proved[ply+1] }

func (r Report) turned(ply int) bool {
	return result(r.Scores[ply].Seeds) != result(r.Scores[ply+1].Seeds)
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
			// Whole millionths add up alike on every processor.
			sum[p.Turn()] += math.Round(1e6 * math.Exp2(-float64(verdict.Loss)/reviewHalving))
			count[p.Turn()]++
		}
	}
	accuracy := [2]float64{100, 100}
	for side := range accuracy {
		if count[side] > 0 {
			accuracy[side] = sum[side] / (1e4 * count[side])
		}
	}
	return accuracy
}

func reviewTurningPoints(g mancala.Game, r Report) []int {
	start := g.Start()
	total := seedsInPlay(start) + start.Store(mancala.A) + start.Store(mancala.B)
	swings := make([]int, len(r.Moves))
	var plies []int
	last := -1
	for ply, verdict := range r.Moves {
		if verdict.Loss == 0 {
			continue
		}
		before := r.Scores[ply].seenBy(g.At(ply).Turn()).Seeds
		after := before - verdict.Loss
		plies, swings[ply] = append(plies, ply), prospects(before, total)-prospects(after, total)
		if r.provedTurn(ply) {
			swings[ply] += (result(before) - result(after)) * sureProspects / 2
		}
		if r.turned(ply) {
			last = ply
		}
	}
	if last >= 0 {
		swings[last] = math.MaxInt
	}
	slices.SortStableFunc(plies, func(a, b int) int { return cmp.Compare(swings[b], swings[a]) })
	plies = plies[:min(len(plies), reviewDecisive)]
	slices.Sort(plies)
	return plies
}

const sureProspects = 1 << 16

// prospects run from -sureProspects to sureProspects, and level off once the lead is a large part of the total seeds.
func prospects(lead, total int) int {
	return sureProspects * 6 * lead / (6*max(lead, -lead) + total)
}
