package engine

import (
	"cmp"

	"mancalabot/mancala"
)

// span is the least and the most that a final store difference is proved to be.
type span struct{ least, most int }

func (s span) exact() bool { return s.least == s.most }

// decided reports whether all of s is a win, a draw or a loss.
func (s span) decided() bool { return result(s.least) == result(s.most) }

func (s span) clamp(value int) int { return max(s.least, min(s.most, value)) }

func (s span) within(other span) span {
	return span{max(s.least, other.least), min(s.most, other.most)}
}

// seenBy turns a span for side A into one for side, or back.
func (s span) seenBy(side mancala.Side) span {
	if side == mancala.B {
		return span{-s.most, -s.least}
	}
	return s
}

// result is 1 for a lead that wins, 0 for a draw, and -1 for a loss.
func result(lead int) int { return cmp.Compare(lead, 0) }

// spot is what is known of one position of a game. Its values are for the side to move.
type spot struct {
	span
	position mancala.Position
	ply      int
	played   int // the pit sown here, or 0 in the last position

	// pit is proved to be worth at least sure. That is less than span.least
	// if only the move before shows that the position is worth so much.
	pit, sure int

	// guess is a search's answer, if the spot is not solved.
	guess searchAnswer
}

// solved reports whether both the value and a best move are proved.
func (s *spot) solved() bool { return s.sure == s.most }

func (s *spot) forced() bool { return len(s.position.Legal()) == 1 }

// reach notes that pit is worth at least value.
func (s *spot) reach(pit, value int) {
	if value >= s.sure {
		s.pit, s.sure, s.least = pit, value, max(s.least, value)
	}
}

func (s *spot) solve(best Solution) {
	s.reach(best.Pit, best.Value)
	s.most = best.Value
}

// trail is consecutive positions of a game, up to its last.
type trail []spot

// newTrail begins after that many moves of g, with what the book and the count of seeds prove.
func newTrail(g mancala.Game, from int) trail {
	var t trail
	history := g.History()
	for ply := from; ply <= g.Len(); ply++ {
		p := g.At(ply)
		lead, seeds := storeLead(p, p.Turn()), seedsInPlay(p)
		s := spot{span: span{lead - seeds, lead + seeds}, position: p, ply: ply, sure: lead - seeds}
		if ply < g.Len() {
			s.played = history[ply].Pit
		}
		if p.Over() {
			s.solve(Solution{Value: lead})
		} else if best, ok := bookFor(p).find(p); ok {
			s.solve(best)
		} else {
			s.pit = p.Legal()[0]
		}
		t = append(t, s)
	}
	t.link()
	return t
}

// outcome returns what the move played at t[i] is worth to its player.
func (t trail) outcome(i int) span {
	return t[i+1].seenBy(t[i+1].position.Turn()).seenBy(t[i].position.Turn())
}

// link passes what is proved of each position on to its neighbours. A position
// is worth at least the move played there, and no move is worth more than its position.
func (t trail) link() {
	for i := len(t) - 2; i >= 0; i-- {
		s, outcome := &t[i], t.outcome(i)
		s.reach(s.played, outcome.least)
		if s.forced() {
			s.span = s.within(outcome)
		}
	}
	for i := range len(t) - 1 {
		s, next, outcome := &t[i], &t[i+1], t.outcome(i)
		if s.forced() {
			s.reach(s.played, s.least)
		}
		outcome.most = min(outcome.most, s.most)
		if s.pit == s.played {
			outcome.least = max(outcome.least, s.sure)
		}
		next.span = outcome.seenBy(s.position.Turn()).seenBy(next.position.Turn())
	}
}
