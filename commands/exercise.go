package commands

import (
	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

// exercise redraws the private message of a puzzle, a lesson or a retried mistake.
func exercise(l view.Look, build func(view.Look) Message) Reply {
	return Reply{Kind: Update, Message: view.Painted(l, build)}
}

// answerButtons lays out the pits of an exercise, with no hint of what they would do.
func answerButtons(p mancala.Position, l view.Look, id func(pit int) button) []buttonRow {
	rows, _ := pitRows(rowsInExercise, p, l, false, pitsPerRow(l, false), id)
	return rows
}

func afterMiss(l view.Look, again, solution button) buttonRow {
	return row(styled(discordgo.PrimaryButton, l.Text("button.try_again"), again), grey(l.Text("button.show_solution"), solution))
}

// judged shows a move of the line that follows an answer.
func judged(l view.Look, frame view.Exercise, headline string, v puzzle.Verdict, at int, rows []buttonRow) Message {
	return view.Painted(l, func(l view.Look) Message { return Message{Content: frame.Judged(headline, v, at, l), Rows: rows} })
}
