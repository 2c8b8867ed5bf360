package words

import "mancalabot/mancala"

// Reason says why a recommended pit is good.
func (l Language) Reason(p mancala.Position, pit int) string {
	_, move, _ := p.Play(pit)
	worst := 0
	for _, other := range p.Legal() {
		worst = max(worst, threat(p, other))
	}
	switch {
	case len(p.Legal()) == 1:
		return l.Text("advice.only_move")
	case move.Tuzdyk:
		return l.Text("advice.tuzdyk")
	case move.Captured > 0:
		return l.Say("advice.captures", Args{Count: move.Captured})
	case move.ExtraTurn && !move.Pass:
		return l.Text("advice.extra_turn")
	case move.End != mancala.NotEnded:
		return l.Text("advice.ends_game")
	case threat(p, pit) < worst:
		return l.Say("advice.avoids_capture", Args{Count: worst})
	case move.Stored > 1:
		return l.Say("advice.stores", Args{Count: move.Stored})
	default:
		return l.Text("advice.later")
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
func (l Language) Outlook(lead int, exact bool) string {
	switch {
	case exact && lead > 0:
		return l.Say("advice.win", Args{Count: lead})
	case exact && lead < 0:
		return l.Say("advice.lose", Args{Count: -lead})
	case exact:
		return l.Text("advice.draw")
	case lead > 0:
		return l.Say("advice.ahead", Args{Count: lead})
	case lead < 0:
		return l.Say("advice.behind", Args{Count: -lead})
	default:
		return l.Text("advice.even")
	}
}
