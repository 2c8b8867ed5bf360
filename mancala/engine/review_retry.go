package engine

import (
	"context"
	"fmt"

	"mancalabot/mancala"
)

// retryBudget is for the verdict. The line that follows may take half as much again.
var retryBudget = budget{proofs: 5 << 19, searches: 3 << 19, cache: hintBudget.cache, oware: hintBudget.oware}

// longestLine cuts short an ending that takes hundreds of moves.
const longestLine = 100

// Retry is the verdict on another try at one move of a reviewed game.
type Retry struct {
	Good   bool  // as good as the best move or, where there is only an estimate, close to it
	Proved bool  // whether Good is proved, be it true or false
	Loss   int   // how much worse than the best move: 0 exactly when Good
	Score  Score // the final store difference for the mover, after the pit tried

	// Line starts at the position with the pit tried, and goes on with best play: to
	// the end where that is cheap to prove, and at least through the opponent's reply.
	Line mancala.Game
}

// Retry judges pit in the position before move ply (an index into r.Moves) of g, the game
// that r reviews. The verdict is always the same, and agrees with r: the review's best pit
// is good, and the move played is good only if it lost nothing.
//
// The error is that of [mancala.Position.Play] for an illegal pit, and ctx's if ctx ends.
func (r Report) Retry(ctx context.Context, g mancala.Game, ply, pit int) (Retry, error) {
	return r.retryWithin(ctx, g, ply, pit, retryBudget)
}

func (r Report) retryWithin(ctx context.Context, g mancala.Game, ply, pit int, allowed budget) (Retry, error) {
	if ply < 0 || ply >= g.Len() || len(r.Moves) != g.Len() {
		return Retry{}, fmt.Errorf("no move %d in a review of %d moves and a game of %d", ply+1, len(r.Moves), g.Len())
	}
	p, history := g.At(ply), g.History()
	if _, _, err := p.Play(pit); err != nil {
		return Retry{}, err
	}
	// The repetition rule needs the earlier moves.
	tried := mancala.NewGame(g.Start())
	for _, move := range history[:ply] {
		tried = mustPlay(tried, move.Pit)
	}
	tried = mustPlay(tried, pit)

	a := newAnalyst(ctx, p, allowed)
	defer a.release()
	var retry Retry
	switch v, best := r.Moves[ply], r.Scores[ply].seenBy(p.Turn()); pit {
	case history[ply].Pit:
		retry = Retry{Proved: v.Exact || r.provedTurn(ply), Loss: v.Loss, Score: r.Scores[ply+1].seenBy(p.Turn())}
	case v.Best:
		retry = Retry{Proved: v.Exact, Score: Score{best.Seeds, v.Exact}}
	default:
		retry = r.judge(a, tried)
	}
	retry.Good = retry.Loss == 0
	a.left = budget{proofs: allowed.proofs / 2, searches: allowed.searches / 2}
	retry.Line = r.line(a, g, tried, retry.Score.Exact)
	if err := ctx.Err(); err != nil {
		return Retry{}, err
	}
	return retry, nil
}

// judge measures the last move of tried, of which the review says nothing, against the review's score.
func (r Report) judge(a *analyst, tried mancala.Game) Retry {
	ply := tried.Len() - 1
	t := newTrail(tried, ply)
	s, best := &t[0], r.Scores[ply].seenBy(tried.At(ply).Turn())
	switch {
	case best.Exact:
		s.span = span{best.Seeds, best.Seeds}
	case r.Proved[ply] && best.Seeds > 0:
		s.least = max(s.least, 2-s.most&1)
	case r.Proved[ply]:
		s.most = min(s.most, s.most&1-2)
	}
	t.link()
	a.secures(t, best.Seeds)
	a.prove(t[1:])
	half := a.left.searches / 2
	a.left.searches = half
	a.estimate(tried, t[1:])
	t.link()

	outcome := t.outcome(0)
	value := outcome.least
	if !outcome.exact() {
		// Estimates err alike, so the pit is measured against another estimate.
		a.left.searches = half
		guess := a.search(tried, t, 0, 1)
		value = outcome.clamp(best.Seeds - searchSeeds(guess.value-guess.played))
	}
	retry := Retry{Proved: outcome.least >= s.most || outcome.most < s.least, Loss: max(0, best.Seeds-value)}
	// A move that is no better than the mistake is never close enough.
	if mistake := r.Moves[ply].Loss; !retry.Proved && retry.Loss <= closeLoss && (mistake == 0 || retry.Loss < mistake) {
		retry.Loss, value = 0, outcome.clamp(max(value, best.Seeds))
	}
	retry.Score = Score{value, outcome.exact()}
	return retry
}

// line plays on from the last move of tried, and past the opponent's reply only while
// all is exact. For as long as it follows g, it takes the moves that the review gives.
func (r Report) line(a *analyst, g, tried mancala.Game, exact bool) mancala.Game {
	ply, history := tried.Len()-1, g.History()
	mover, pit := tried.At(ply).Turn(), tried.History()[ply].Pit
	line := mustPlay(mancala.NewGame(tried.At(ply)), pit)
	left := a.left
	following, replying, replied := true, false, false
	for !tried.Position().Over() && line.Len() < longestLine && a.ctx.Err() == nil {
		ours := tried.Position().Turn() == mover
		replying, replied = replying || !ours, replied || replying && ours
		if replied && !exact {
			break
		}
		following = following && tried.Len() < g.Len() && history[tried.Len()-1].Pit == pit
		if following {
			v := r.Moves[tried.Len()]
			pit, exact = v.Best, exact && v.Exact
		} else {
			// Each move may take half of what is left.
			a.left = budget{proofs: left.proofs / 2, searches: left.searches / 2}
			advice := a.advise(tried)
			left = budget{proofs: left.proofs/2 + a.left.proofs, searches: left.searches/2 + a.left.searches}
			pit, exact = advice.Pit, exact && advice.Score.Exact
		}
		if replied && !exact || a.ctx.Err() != nil {
			break
		}
		tried, line = mustPlay(tried, pit), mustPlay(line, pit)
	}
	return line
}
