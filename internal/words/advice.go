package words

import "mancalabot/mancala"

// Reason says why a recommended pit is good, as a clause.
func Reason(p mancala.Position, pit int) string {
	_, move, _ := p.Play(pit)
	worst := 0
	for _, other := range p.Legal() {
		worst = max(worst, threat(p, other))
	}
	switch {
	case len(p.Legal()) == 1:
		return "it is your only move"
	case move.Captured > 0:
		return "it captures " + Count(move.Captured, "seed")
	case move.ExtraTurn:
		return "it earns an extra turn"
	case move.End != mancala.NotEnded:
		return "it ends the game on the best terms"
	case threat(p, pit) < worst:
		return "it avoids a capture of " + Count(worst, "seed")
	case move.Stored > 1:
		return "it stores " + Count(move.Stored, "seed")
	default:
		return "it leaves you best placed for later"
	}
}

// threat returns the most that the opponent could capture straight after a move.
func threat(p mancala.Position, pit int) (most int) {
	next, move, _ := p.Play(pit)
	if move.ExtraTurn {
		return 0
	}
	for _, answer := range next.Legal() {
		_, reply, _ := next.Play(answer)
		most = max(most, reply.Captured)
	}
	return most
}

// Outlook tells a player their final lead in seeds, which is proved or estimated.
func Outlook(lead int, exact bool) string {
	margin := Count(max(lead, -lead), "seed")
	switch {
	case exact && lead > 0:
		return "With best play you win by exactly " + margin + "."
	case exact && lead < 0:
		return "With best play on both sides you lose by exactly " + margin + "."
	case exact:
		return "With best play it is a draw."
	case lead > 0:
		return "I estimate that you are " + margin + " ahead."
	case lead < 0:
		return "I estimate that you are " + margin + " behind."
	default:
		return "I estimate that the game is level."
	}
}
