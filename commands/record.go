package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/notation"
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

const (
	// maxInlineMoves is the room in an embed for the moves, in characters. What does not fit is attached.
	maxInlineMoves = 3000
	// longGame is the number of moves from which digits alone are hard to follow.
	longGame = 20
)

// recordMessage gives a game in notation. The moves and the positions are code, so that they copy whole.
// Their order is the one that [notation.Split] reads, and no label among them may hold a digit.
func recordMessage(l view.Look, m match.Match) Message {
	var files []view.File
	room := maxInlineMoves
	fit := func(file, text string) string {
		if room -= len(text); room >= 0 {
			return "`" + text + "`"
		}
		files = append(files, view.File{Name: file, Data: []byte(text + "\n")})
		return l.Text("record.attached")
	}
	moves := l.Text("record.no_moves")
	if m.Ply() > 0 {
		moves = fit("moves.txt", m.Game.Moves())
	}
	var label, numbered string
	if style := notation.StyleOf(m.Position().Rules()); m.Ply() >= longGame || m.Ply() > 0 && style != notation.Digits {
		numbered = fit("numbered.txt", notation.Numbered(m.Game.Game))
		switch style {
		case notation.Letters:
			label = l.Text("record.letters")
		case notation.Pairs:
			label = l.Text("record.pairs")
		case notation.Digits: // they share the label above
		}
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
		"\n`"+notation.Tag(m.Game.Start())+"`",
		start+l.Text("record.moves"), moves,
		label, numbered,
		l.Text("record.position"), "`"+m.Position().String()+"`",
	))
	msg.Files = files
	return msg
}
