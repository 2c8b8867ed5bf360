package commands

import (
	"context"
	"time"

	"mancalabot/internal/match"
)

// longestRow is the most pits that any rule set has in a row.
const longestRow = 9

var pitOption = required(numberOption("pit", "option.pit", 1, longestRow))

var sowCommand = subcommand{
	action:      action{name: "sow", kind: Public, move: true},
	description: "command.sow",
	options:     []*option{pitOption},
	handle:      inOneGame(func(req request, m match.Match) button { return sowInButton{m.ID, m.Stamp(), req.number(pitOption, 0)} }, afterCatchUp((*Handlers).sow)),
	buttons:     []button{sowButton{}, sowInButton{}},
}

func (h *Handlers) sow(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.ActSeated(ctx, req.Act, func(m match.Match, now time.Time) (match.Match, error) {
		if req.ID < m.LastAct { // a command names no position, so only its id shows that it is older than the last move
			return m, match.ErrOutdated
		}
		return m.Sow(req.User, req.number(pitOption, 0), now)
	})
	return h.show(ctx, Public, req, m, err)
}

type sowButton struct {
	Match      match.ID
	Stamp, Pit int
}

func (sowButton) action() action {
	return action{name: "sow", kind: Update, move: true, onBoard: true, readsNames: true}
}

func (b sowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, b.step(req.User))
	return h.show(ctx, Update, req, m, err)
}

// step makes the move, unless the game has moved on since the button was drawn.
func (b sowButton) step(u match.UserID) match.Step {
	return match.At(b.Stamp, func(m match.Match, now time.Time) (match.Match, error) { return m.Sow(u, b.Pit, now) })
}

// sowInButton is the sow command in the game that the user has chosen.
type sowInButton sowButton

func (sowInButton) action() action { return action{name: "sow-in", kind: Public, move: true} }

func (b sowInButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if m, err := h.referee.Games.Own(ctx, req.Act, b.Match); err == nil && behind(m) {
		return h.catchUp(ctx, req, m)
	}
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, sowButton(b).step(req.User))
	return h.show(ctx, Public, req, m, err)
}
