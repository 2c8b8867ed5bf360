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

// Each side has one colour, on the board, beside its player and on its buttons.
var (
	sideSquares = [2]string{"🟦", "🟥"}
	sideStyles  = [2]discordgo.ButtonStyle{discordgo.PrimaryButton, discordgo.DangerButton}
)

// Match returns the one message that stands for a match: its card, then its board.
func Match(m match.Match) Message {
	switch m.Stage {
	case match.Challenged:
		return card(m)
	case match.CalledOff:
		return calledOff(m)
	default:
		return board(m)
	}
}

// Moved is what remains of a board that has been posted again.
func Moved(m match.Match) Message {
	return Text("-# This game has moved to " + link("a newer board", m) + ".")
}

func board(m match.Match) Message {
	p, rated := m.Position(), stakes(m)
	if m.Over() && m.Result == match.NoResult {
		rated = ""
	}
	return Message{
		Content: joinLines(
			playerLine(m, mancala.B),
			upright(p),
			playerLine(m, mancala.A),
			"\n"+joinLines(lastMove(m), status(m)),
			"-# "+dotted(words.Title(p.Rules()), rated),
		),
		Rows: boardButtons(m),
	}
}

// playerLine gives a side's colour, score and holder. The name comes last, where a long or
// right-to-left one cannot disturb the rest.
func playerLine(m match.Match, side mancala.Side) string {
	return fmt.Sprintf("%s **%d** · %s", sideSquares[side], m.Position().Store(side), name(m.User(side)))
}

func lastMove(m match.Match) string {
	history := m.Game.History()
	if len(history) == 0 || m.Over() && m.Ending != match.PlayedOut {
		return ""
	}
	last := history[len(history)-1]
	return joinLines(words.Move(name(m.User(last.Side)), last), words.Ending(names(m), m.Position().Rules(), last))
}

func status(m match.Match) string {
	if m.Over() {
		return joinLines(verdict(m), ratingLines(m))
	}
	return fmt.Sprintf("%s **Your move,** %s", sideSquares[m.Position().Turn()], name(m.Mover()))
}

// verdict says how a finished game ended.
func verdict(m match.Match) string {
	p := m.Position()
	winner, won := m.Result.Winner()
	switch {
	case m.Ending == match.PlayedOut && won:
		return fmt.Sprintf("🏆 %s **wins %d–%d!**", name(m.User(winner)), p.Store(winner), p.Store(winner.Other()))
	case m.Ending == match.PlayedOut:
		return fmt.Sprintf("🤝 **A draw, %d–%d.**", p.Store(mancala.A), p.Store(mancala.B))
	case won:
		return fmt.Sprintf("🏆 %s **wins:** %s resigned.", name(m.User(winner)), name(m.User(m.EndedBy)))
	default:
		return fmt.Sprintf("🏳️ **No result:** %s resigned before each side had two turns.", name(m.User(m.EndedBy)))
	}
}

func ratingLines(m match.Match) string {
	if !m.Rated() || m.Result == match.NoResult {
		return ""
	}
	var lines []string
	for side, seat := range m.Seats {
		r := seat.Rating
		lines = append(lines, fmt.Sprintf("%s Rating %d → **%d** (%+d)", sideSquares[side], r.Before, r.After, r.After-r.Before))
	}
	return joinLines(lines...)
}

func boardButtons(m match.Match) []discordgo.MessageComponent {
	rules := rulesButton(m.Position().Rules())
	if m.Over() {
		return []discordgo.MessageComponent{row(
			styled(discordgo.SuccessButton, "Rematch", button.ID{Verb: button.Rematch, Match: m.ID}),
			rules,
		)}
	}
	return append(pitButtons(m), row(rules, grey("Resign", button.ID{Verb: button.Resign, Match: m.ID})))
}

// maxRow is Discord's limit on the buttons in a row.
const maxRow = 5

// pitButtons lays out the mover's pits in the order they are drawn, which for the second player is backwards.
func pitButtons(m match.Match) (rows []discordgo.MessageComponent) {
	p := m.Position()
	legal := p.Legal()
	buttons := make([]discordgo.Button, p.Pits())
	for i := range buttons {
		pit := i + 1
		id := button.ID{Verb: button.Sow, Match: m.ID, Ply: m.Ply(), Pit: pit}
		buttons[i] = enabledIf(slices.Contains(legal, pit), styled(sideStyles[p.Turn()], strconv.Itoa(pit), id))
	}
	if p.Turn() == mancala.B {
		slices.Reverse(buttons)
	}
	width := len(buttons)
	if width > maxRow {
		width = (width + 1) / 2
	}
	for chunk := range slices.Chunk(buttons, width) {
		rows = append(rows, row(chunk...))
	}
	return rows
}

// ConfirmResign asks a player whether they mean it.
func ConfirmResign(m match.Match) Message {
	cost := "It will count as a loss."
	if !m.Underway() {
		cost = "It has barely begun, so it will end with no result."
	}
	return confirm("Resign this game? "+cost, "Yes, resign", button.ID{Verb: button.ConfirmResign, Match: m.ID})
}

// Resigned acknowledges a resignation, with the verdict in case the board cannot be edited.
func Resigned(m match.Match) Message { return Text(joinLines("You resigned.", status(m))) }
