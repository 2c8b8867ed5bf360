package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// boardButtons returns a board's buttons, and the key to any hints on them.
func boardButtons(m match.Match, l look) (rows []buttonRow, legend string) {
	rules := rulesButton(m.Position().Rules())
	if m.Over() {
		return []buttonRow{row(
			styled(discordgo.SuccessButton, "Rematch", button.ID{Verb: button.Rematch, Match: m.ID}),
			enabledIf(m.Ply() > 0, grey("Review", button.ID{Verb: button.Review, Match: m.ID})),
			rules,
		)}, ""
	}
	rows, legend = pitButtons(m, l)
	others := []discordgo.Button{rules}
	switch {
	case m.Seats[0].OffersDraw || m.Seats[1].OffersDraw:
		others = append(others, styled(discordgo.SuccessButton, "Agree draw", button.ID{Verb: button.AgreeDraw, Match: m.ID}))
	case !m.Has(match.Computer):
		others = append(others, grey("Offer draw", button.ID{Verb: button.OfferDraw, Match: m.ID}))
	}
	return append(rows, row(append(others, grey("Resign", button.ID{Verb: button.Resign, Match: m.ID}))...)), legend
}

// pitButtons lays out the mover's pits in the order they are drawn, which for the second player is backwards.
// Only where no rating is at stake do they hint at what they would do.
func pitButtons(m match.Match, l look) (rows []buttonRow, legend string) {
	p := m.Position()
	legal := p.Legal()
	var again, captures string
	buttons := make([]discordgo.Button, p.Pits())
	for i := range buttons {
		pit := i + 1
		var hint mancala.Move
		if !m.Rated() && !m.ComputerToMove() {
			_, hint, _ = p.Play(pit) // an illegal move does nothing
		}
		if hint.ExtraTurn && !l.plain {
			again = "↻ extra turn"
		}
		if hint.Captured > 0 && !l.plain {
			captures = "+ capture"
		}
		id := button.ID{Verb: button.Sow, Match: m.ID, Ply: m.Ply(), Pit: pit}
		buttons[i] = enabledIf(slices.Contains(legal, pit), styled(sideStyles[p.Turn()], pitLabel(p, pit, hint, l), id))
	}
	if p.Turn() == mancala.B && !l.plain {
		slices.Reverse(buttons)
	}
	perRow := pitsPerRow(m, l)
	lines := (len(buttons) + perRow - 1) / perRow
	return slices.Collect(slices.Chunk(buttons, (len(buttons)+lines-1)/lines)), dotted(again, captures)
}

// pitsPerRow is how many of the longest labels fit across a phone 360 px wide. It does not depend on the
// position, so that buttons keep their places from move to move.
func pitsPerRow(m match.Match, l look) int {
	switch {
	case l.plain:
		return 2
	case m.Rated():
		return 4
	default:
		return 3
	}
}

func pitLabel(p mancala.Position, pit int, hint mancala.Move, l look) string {
	quiet, again, captures := "", " ↻", " +%d"
	if l.plain {
		quiet, again, captures = ": "+words.Count(p.Seeds(p.Turn(), pit), "seed"), ": extra turn", ": takes %d"
	}
	switch label := strconv.Itoa(pit); {
	case hint.ExtraTurn:
		return label + again
	case hint.Captured > 0:
		return label + fmt.Sprintf(captures, hint.Captured)
	default:
		return label + quiet
	}
}
