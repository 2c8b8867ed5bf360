package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var recordCommand = subcommand{
	action:      action{name: "record", kind: Private},
	description: "command.record",
	handle:      inOneGame(func(_ request, m match.Match) button { return recordButton{m.ID} }, (*Handlers).record),
	buttons:     []button{recordButton{}},
}

func (h *Handlers) record(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Latest(ctx, req.Act)
	return h.showRecord(ctx, req, m, err)
}

type recordButton struct{ Match match.ID }

func (recordButton) action() action { return action{name: "record", kind: Private} }

func (b recordButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Own(ctx, req.Act, b.Match)
	return h.showRecord(ctx, req, m, err)
}

func (h *Handlers) showRecord(ctx context.Context, req request, m match.Match, err error) (Reply, error) {
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return Reply{Kind: Private, Message: recordMessage(req.reader, h.referee.Players.WithNames(ctx, m))}, nil
}

// maxInlineMoves keeps a record inside an embed. Only an Oware game can run longer.
const maxInlineMoves = 3000

// recordMessage gives a game in notation. The moves and the positions are code, so that they copy whole.
func recordMessage(l view.Look, m match.Match) Message {
	var files []view.File
	moves := "`" + m.Game.Moves() + "`"
	switch {
	case m.Ply() == 0:
		moves = l.Text("record.no_moves")
	case m.Ply() > maxInlineMoves:
		moves, files = l.Text("record.attached"), []view.File{{Name: "moves.txt", Data: []byte(m.Game.Moves() + "\n")}}
	}
	var outcome string
	if m.Over() {
		outcome = l.InWords(true).Verdict(m)
	}
	var start string
	if match.KindOf(m.Game.Start()) != match.StandardStart {
		start = l.Text("record.start") + "\n`" + m.Game.Start().String() + "`\n"
	}
	players := l.Names(m)
	msg := view.Embedded(view.Embed(view.Dotted(l.Title(m.Position().Rules()), l.Size(m.Game.Start())),
		view.SideMarks[0]+" a: "+players[0],
		view.SideMarks[1]+" b: "+players[1],
		outcome,
		"\n"+start+l.Text("record.moves"), moves,
		l.Text("record.position"), "`"+m.Position().String()+"`",
	))
	msg.Files = files
	return msg
}
