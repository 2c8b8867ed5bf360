package view

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Each side has one colour and shape, on the board, beside its player and on its buttons.
var (
	sideMarks = [2]string{"🔵", "🟥"}
	sideStyles  = [2]discordgo.ButtonStyle{discordgo.PrimaryButton, discordgo.DangerButton}
)

// Match returns the one message that stands for a match: its card, then its board.
func Match(m match.Match, own *emoji.Set) Message {
	switch m.Stage {
	case match.Challenged:
		return card(m)
	case match.CalledOff:
		return calledOff(m)
	default:
		return painted(look{plain: m.Plain(), own: own}, func(l look) Message { return board(m, l) })
	}
}

// Moved is what remains of a board that has been posted again.
func Moved(m match.Match) Message {
	return Text("-# This game has moved to " + link("a newer board", m) + ".")
}

func board(m match.Match, l look) Message {
	p, rated := m.Position(), stakes(m)
	if m.Over() && m.Result == match.NoResult {
		rated = ""
	}
	var last *mancala.Move
	if history := m.Game.History(); len(history) > 0 {
		last = &history[len(history)-1]
	}
	rows, legend := boardButtons(m, l)
	news := joinLines(lastMove(m, last), status(m, l))
	footer := "-# " + dotted(words.Title(p.Rules()), rated, legend)
	if l.plain { // a listener wants the news first
		return Message{Content: joinLines(news, inWords(p, names(m)), footer), Rows: rows}
	}
	return Message{
		Content: joinLines(playerLine(m, mancala.B), l.draw(p, last), playerLine(m, mancala.A), "\n"+news, footer),
		Rows:    rows,
	}
}

// playerLine gives a side's colour, score and holder. The name comes last, where a long or
// right-to-left one cannot disturb the rest.
func playerLine(m match.Match, side mancala.Side) string {
	return fmt.Sprintf("%s **%d** · %s", sideMarks[side], m.Position().Store(side), name(m.User(side)))
}

func lastMove(m match.Match, last *mancala.Move) string {
	if last == nil || m.Over() && m.Ending != match.PlayedOut {
		return ""
	}
	return joinLines(words.Move(name(m.User(last.Side)), *last), words.Ending(names(m), m.Position().Rules(), *last))
}

func status(m match.Match, l look) string {
	if m.Over() {
		return joinLines(verdict(m, l), ratingLines(m, l))
	}
	return l.icon(sideMarks[m.Position().Turn()]) + "**Your move,** " + name(m.Mover())
}

// verdict says how a finished game ended.
func verdict(m match.Match, l look) string {
	p := m.Position()
	winner, won := m.Result.Winner()
	switch {
	case m.Ending == match.PlayedOut && won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins %d–%d!**", name(m.User(winner)), p.Store(winner), p.Store(winner.Other()))
	case m.Ending == match.PlayedOut:
		return l.icon("🤝") + fmt.Sprintf("**A draw, %d–%d.**", p.Store(mancala.A), p.Store(mancala.B))
	case won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins:** %s resigned.", name(m.User(winner)), name(m.User(m.EndedBy)))
	default:
		return l.icon("🏳️") + fmt.Sprintf("**No result:** %s resigned before each side had two turns.", name(m.User(m.EndedBy)))
	}
}

func ratingLines(m match.Match, l look) string {
	if !m.Rated() || m.Result == match.NoResult {
		return ""
	}
	var lines []string
	for side, seat := range m.Seats {
		r := seat.Rating
		if l.plain {
			lines = append(lines, fmt.Sprintf("%s is now rated %d, from %d.", name(seat.User), r.After, r.Before))
		} else {
			lines = append(lines, fmt.Sprintf("%s Rating %d → **%d** (%+d)", sideMarks[side], r.Before, r.After, r.After-r.Before))
		}
	}
	return joinLines(lines...)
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
func Resigned(m match.Match) Message {
	return Text(joinLines("You resigned.", status(m, look{plain: m.Plain()})))
}
