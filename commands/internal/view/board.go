package view

import (
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Each side has one colour and shape, on the board, beside its player and on its buttons.
var (
	sideMarks  = [2]string{"🔵", "🟥"}
	sideStyles = [2]discordgo.ButtonStyle{discordgo.PrimaryButton, discordgo.DangerButton}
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
	history := m.Game.History()
	if len(history) > 0 {
		last = &history[len(history)-1]
	}
	rows, legend := boardButtons(m, l)
	news := joinLines(lastMove(m, history), status(m, l))
	if m.Over() {
		news = joinLines(verdict(m, l), lastMove(m, history), ratingLines(m, l))
	}
	return Message{Content: joinLines(scene(m, p, last, news, l), "-# "+dotted(words.Title(p.Rules()), rated, legend)), Rows: rows}
}

// scene sets a position of the match between its players, with the news beneath.
func scene(m match.Match, p mancala.Position, last *mancala.Move, news string, l look) string {
	if l.plain { // a listener wants the news first
		return joinLines(news, inWords(p, names(m)))
	}
	// The name comes last, where a long or right-to-left one cannot disturb the rest.
	player := func(side mancala.Side) string {
		return fmt.Sprintf("%s **%d** · %s", sideMarks[side], p.Store(side), shortName(m.Seats[side]))
	}
	return joinLines(player(mancala.B), l.draw(p, last), player(mancala.A), "\n"+news)
}

// lastMove says what has happened since the player last looked: the whole last turn, or this one so far.
func lastMove(m match.Match, history []mancala.Move) string {
	if len(history) == 0 || m.Over() && m.Ending != match.PlayedOut {
		return ""
	}
	first, last := len(history)-1, history[len(history)-1]
	for first > 0 && history[first-1].Side == last.Side {
		first--
	}
	return joinLines(turn(name(m, m.User(last.Side)), history[first:]), words.Ending(names(m), m.Position().Rules(), last))
}

// turn gives each move a sentence, but only lists a long run of extra turns, to leave room for the board.
func turn(who string, moves []mancala.Move) string {
	const maxSentences, maxListed = 3, 40
	var lines []string
	if extra := moves[:len(moves)-1]; len(moves) > maxSentences {
		var pits []string
		for _, move := range extra[:min(len(extra), maxListed)] {
			pits = append(pits, strconv.Itoa(move.Pit))
		}
		if len(extra) > maxListed {
			pits = append(pits, "…")
		}
		lines = append(lines, fmt.Sprintf("%s earned %d extra turns, from pits %s.", who, len(extra), join(", ", pits...)))
		moves = moves[len(extra):]
	}
	for _, move := range moves {
		lines = append(lines, words.Move(who, move))
	}
	return joinLines(lines...)
}

func status(m match.Match, l look) string {
	mark := l.icon(sideMarks[m.Position().Turn()])
	if m.ComputerToMove() {
		return mark + "**Computer is thinking…**"
	}
	var offer string
	for _, seat := range m.Seats {
		if seat.OffersDraw {
			offer = l.icon("🤝") + name(m, seat.User) + " offers a draw. To refuse it, make your next move."
		}
	}
	if offer != "" && !m.Underway() {
		offer += " Until each side has had two turns, a draw ends the game with no result."
	}
	return joinLines(offer, mark+"**Your move,** "+name(m, m.Mover()), "-# Time runs out "+relative(m.Deadline))
}

// verdict says how a finished game ended.
func verdict(m match.Match, l look) string {
	p := m.Position()
	winner, won := m.Result.Winner()
	how := map[match.Ending]string{
		match.Resigned: name(m, m.User(m.EndedBy)) + " resigned",
		match.TimedOut: name(m, m.User(m.EndedBy)) + " ran out of time",
		match.Agreed:   "a draw was agreed",
	}[m.Ending]
	switch {
	case m.Ending == match.PlayedOut && won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins %d–%d!**", name(m, m.User(winner)), p.Store(winner), p.Store(winner.Other()))
	case m.Ending == match.PlayedOut:
		return l.icon("🤝") + fmt.Sprintf("**A draw, %d–%d.**", p.Store(mancala.A), p.Store(mancala.B))
	case won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins:** %s.", name(m, m.User(winner)), how)
	case m.Result == match.Drawn:
		return l.icon("🤝") + "**A draw, by agreement.**"
	case m.Ending == match.Stopped:
		return l.icon("🏳️") + "**No result:** a moderator ended this game."
	default:
		return l.icon("🏳️") + "**No result:** " + how + " before each side had two turns."
	}
}

func ratingLines(m match.Match, l look) string {
	if !m.Rated() || m.Result == match.NoResult {
		return ""
	}
	var lines []string
	for side, seat := range m.Seats {
		r := seat.Rating
		if seat.User == match.Forgotten {
			continue
		}
		if l.plain {
			lines = append(lines, fmt.Sprintf("%s is now rated %d, from %d.", name(m, seat.User), r.After, r.Before))
		} else {
			lines = append(lines, fmt.Sprintf("%s Rating %d → **%d** (%+d)", sideMarks[side], r.Before, r.After, r.After-r.Before))
		}
	}
	return joinLines(lines...)
}

// ConfirmResign asks a player whether they mean it. The button holds the bot to what is promised.
func ConfirmResign(m match.Match) Message {
	cost, verb := "It will count as a loss.", button.Concede
	if !m.Underway() {
		cost, verb = "It has barely begun, so it will end with no result.", button.Abandon
	}
	return confirm("Resign this game? "+cost, "Yes, resign", button.ID{Verb: verb, Match: m.ID})
}

// ConfirmResignAgain asks once more, when the game has become one that has a result.
func ConfirmResignAgain(m match.Match) Message {
	msg := ConfirmResign(m)
	msg.Content = joinLines(refusalText(match.ErrUnderway, m), msg.Content)
	return msg
}

// Resigned acknowledges a resignation, with the verdict in case the board cannot be edited.
func Resigned(m match.Match) Message {
	l := look{plain: m.Plain()}
	return Text(joinLines("You resigned.", verdict(m, l), ratingLines(m, l)))
}
