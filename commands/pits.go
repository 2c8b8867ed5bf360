package commands

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var sideStyles = [2]discordgo.ButtonStyle{discordgo.PrimaryButton, discordgo.DangerButton} // the colours of view.SideMarks

// pitButtons returns a game's pits. Only where no rating is at stake do they hint at what they would do, and
// not between people where that would give away a chain that wins at once. id turns the button of a public board
// into the one to use.
func pitButtons(m match.Match, l view.Look, id func(sowButton) button) (rows []buttonRow, legend string) {
	hints := !m.Rated() && (m.Has(match.Computer) || !match.Lopsided(m.Game.Start()))
	return pitRows(rowsOnBoard, m.Position(), l, hints && !m.ComputerToMove(), pitsPerRow(l, hints),
		func(pit int) button { return id(sowButton{m.ID, m.Stamp(), pit}) })
}

// A message has at most five rows of buttons. These are what the other buttons leave for the pits.
const rowsOnBoard, rowsInExercise = 4, 3

// pitRows lays out the mover's pits in the order they are drawn, which for the second player is backwards.
// Where labels in words would take more than maxRows, the short ones stand in.
func pitRows(maxRows int, p mancala.Position, l view.Look, hints bool, perRow int, id func(pit int) button) (rows []buttonRow, legend string) {
	backwards := p.Turn() == mancala.B && !l.Plain
	if p.Pits() > maxRows*perRow {
		l = l.InWords(false)
		perRow = pitsPerRow(l, true)
	}
	legal := p.Legal()
	var again, captures string
	buttons := make([]discordgo.Button, p.Pits())
	for i := range buttons {
		pit := i + 1
		var hint mancala.Move
		if hints {
			_, hint, _ = p.Play(pit)                      // an illegal move does nothing
			hint.ExtraTurn = hint.ExtraTurn && !hint.Pass // the opponent's pass is not earned
		}
		if hint.ExtraTurn && !l.Plain {
			again = l.Text("board.key_extra_turn")
		}
		if hint.Captured > 0 && !l.Plain {
			captures = l.Text("board.key_capture")
		}
		buttons[i] = enabledIf(slices.Contains(legal, pit), styled(sideStyles[p.Turn()], pitLabel(p, pit, hint, l), id(pit)))
	}
	if backwards {
		slices.Reverse(buttons)
	}
	lines := (len(buttons) + perRow - 1) / perRow
	return slices.Collect(slices.Chunk(buttons, (len(buttons)+lines-1)/lines)), view.Dotted(again, captures)
}

// pitsPerRow is how many of the longest labels fit across a phone 360 px wide. It does not depend on the
// position, so that buttons keep their places from move to move.
func pitsPerRow(l view.Look, hints bool) int {
	switch {
	case l.Plain:
		return 2
	case !hints:
		return 4
	default:
		return 3
	}
}

func pitLabel(p mancala.Position, pit int, hint mancala.Move, l view.Look) string {
	switch {
	case l.Plain && hint.ExtraTurn:
		return l.Say("button.pit_extra_turn", words.Args{Pit: pit})
	case l.Plain && hint.Captured > 0:
		return l.Say("button.pit_captures", words.Args{Pit: pit, Number: hint.Captured})
	case l.Plain:
		return l.Say("button.pit_seeds", words.Args{Pit: pit, Count: p.Seeds(p.Turn(), pit)})
	case hint.ExtraTurn:
		return fmt.Sprintf("%d ↻", pit)
	case hint.Captured > 0:
		return fmt.Sprintf("%d +%d", pit, hint.Captured)
	}
	return strconv.Itoa(pit)
}
