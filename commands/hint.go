package commands

import (
	"context"
	"fmt"

	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var hintCommand = subcommand{
	action:      action{name: "hint", kind: Private, slow: true},
	description: "Ask for a good move in your game against the computer",
	handle:      (*Handlers).hint,
}

func (h *Handlers) hint(ctx context.Context, req request) (Reply, error) {
	m, advice, err := h.referee.Computer.Hint(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return private(fmt.Sprintf("💡 **Sow pit %d:** %s.\n%s", advice.Pit, reason(m.Position(), advice.Pit), outlook(advice.Score))), nil
}

func reason(p mancala.Position, pit int) string {
	_, move, _ := p.Play(pit)
	worst := 0
	for _, other := range p.Legal() {
		worst = max(worst, threat(p, other))
	}
	switch {
	case len(p.Legal()) == 1:
		return "it is your only move"
	case move.Captured > 0:
		return "it captures " + words.Count(move.Captured, "seed")
	case move.ExtraTurn:
		return "it earns an extra turn"
	case move.End != mancala.NotEnded:
		return "it ends the game on the best terms"
	case threat(p, pit) < worst:
		return "it avoids a capture of " + words.Count(worst, "seed")
	case move.Stored > 1:
		return "it stores " + words.Count(move.Stored, "seed")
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

func outlook(s engine.Score) string {
	margin := words.Count(max(s.Seeds, -s.Seeds), "seed")
	switch {
	case s.Exact && s.Seeds > 0:
		return "With best play you win by exactly " + margin + "."
	case s.Exact && s.Seeds < 0:
		return "With best play on both sides you lose by exactly " + margin + "."
	case s.Exact:
		return "With best play it is a draw."
	case s.Seeds > 0:
		return "I estimate that you are " + margin + " ahead."
	case s.Seeds < 0:
		return "I estimate that you are " + margin + " behind."
	default:
		return "I estimate that the game is level."
	}
}
