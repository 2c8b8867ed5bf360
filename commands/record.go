package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

var recordCommand = subcommand{
	action:      action{name: "record", kind: Private},
	description: "Get the moves and position of your latest game here",
	handle:      (*Handlers).record,
}

func (h *Handlers) record(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Latest(ctx, req.Act)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Private, Message: recordMessage(h.referee.Players.WithNames(ctx, m))}, nil
}

// maxInlineMoves keeps a record inside an embed. Only an Oware game can run longer.
const maxInlineMoves = 3000

// recordMessage gives a game in notation. The moves and the positions are code, so that they copy whole.
func recordMessage(m match.Match) Message {
	var files []view.File
	moves := "`" + m.Game.Moves() + "`"
	switch {
	case m.Ply() == 0:
		moves = "None yet"
	case m.Ply() > maxInlineMoves:
		moves, files = "In the attached file", []view.File{{Name: "moves.txt", Data: []byte(m.Game.Moves() + "\n")}}
	}
	var outcome string
	if m.Over() {
		outcome = view.Verdict(m, view.Look{Plain: true})
	}
	var start string
	if match.KindOf(m.Game.Start()) != match.StandardStart {
		start = "**Start**\n`" + m.Game.Start().String() + "`\n"
	}
	players := view.Names(m)
	msg := view.Embedded(view.Embed(view.Dotted(words.Title(m.Position().Rules()), view.Size(m.Game.Start())),
		view.SideMarks[0]+" a: "+players[0],
		view.SideMarks[1]+" b: "+players[1],
		outcome,
		"\n"+start+"**Moves**", moves,
		"**Position**", "`"+m.Position().String()+"`",
	))
	msg.Files = files
	return msg
}
