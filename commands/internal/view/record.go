package view

import (
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// maxInlineMoves keeps a record inside an embed. Only an Oware game can run longer.
const maxInlineMoves = 3000

// Record gives a game in notation. The moves and the position are code, so that they copy whole.
func Record(m match.Match) Message {
	var files []File
	moves := "`" + m.Game.Moves() + "`"
	switch {
	case m.Ply() == 0:
		moves = "None yet"
	case m.Ply() > maxInlineMoves:
		moves, files = "In the attached file", []File{{"moves.txt", []byte(m.Game.Moves() + "\n")}}
	}
	var outcome string
	if m.Over() {
		outcome = verdict(m, look{plain: true})
	}
	players := names(m)
	msg := embedded(embed(dotted(words.Title(m.Position().Rules()), size(m.Game.Start())),
		sideMarks[0]+" a: "+players[0],
		sideMarks[1]+" b: "+players[1],
		outcome,
		"\n**Moves**", moves,
		"**Position**", "`"+m.Position().String()+"`",
	))
	msg.Files = files
	return msg
}
