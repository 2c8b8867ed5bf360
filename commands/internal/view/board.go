package view

import (
	"cmp"
	"fmt"
	"strconv"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// SideMarks gives each side one colour and shape, on the board and beside its player.
var SideMarks = [2]string{"🔵", "🟥"}

// Moved is what remains of a board that has been posted again.
func Moved(m match.Match) Message {
	return Text("-# This game has moved to " + Link("a newer board", m) + ".")
}

// Board returns the text of a game's message. The legend is the key to any hints on its buttons.
func Board(m match.Match, l Look, legend string) string {
	p, rated := m.Position(), Stakes(m)
	if m.Over() && m.Result == match.NoResult {
		rated = ""
	} else if m.Unrated == match.NoLadder {
		rated = "Unrated" // The card gave the reason, which takes two lines on a phone.
	}
	var last *mancala.Move
	history := m.Game.History()
	if len(history) > 0 {
		last = &history[len(history)-1]
	}
	news := Lines(lastMove(m, history), status(m, l))
	if m.Over() {
		news = Lines(Verdict(m, l), lastMove(m, history), RatingLines(m, l))
	}
	return Lines(Scene(m, p, last, news, l), "-# "+Dotted(occasion(m), words.Title(p.Rules()), FairLabel(m.Game.Start()), rated, legend), noReminders(m))
}

// noReminders is said on the first board alone. No game against the computer has reminders.
func noReminders(m match.Match) string {
	if !m.Place.Away() || m.Ply() > 0 || m.Over() || m.Has(match.Computer) {
		return ""
	}
	return "-# No reminders come here. `/mancala settings dms: True` sends them by DM."
}

func occasion(m match.Match) string {
	if m.Tournament != 0 {
		return "Tournament game"
	}
	return ""
}

// Scene sets a position of the match between its players, with the news beneath.
func Scene(m match.Match, p mancala.Position, last *mancala.Move, news string, l Look) string {
	if l.Plain { // a listener wants the news first
		return Lines(news, inWords(p, Names(m)))
	}
	// The name comes last, where a long or right-to-left one cannot disturb the rest.
	player := func(side mancala.Side) string {
		return fmt.Sprintf("%s **%d** · %s", SideMarks[side], p.Store(side), shortName(m.Seats[side]))
	}
	return Lines(player(mancala.B), l.draw(p, last), player(mancala.A), "\n"+news)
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
	return Lines(turn(Name(m, m.User(last.Side)), history[first:]), words.Ending(Names(m), m.Position().Rules(), last))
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
		lines = append(lines, fmt.Sprintf("%s earned %d extra turns, from pits %s.", who, len(extra), Join(", ", pits...)))
		moves = moves[len(extra):]
	}
	for _, move := range moves {
		lines = append(lines, words.Move(who, move))
	}
	return Lines(lines...)
}

// nudge is said beforehand, since a restart leaves the bot no way to change a board away from servers.
func nudge(m match.Match) string {
	if !m.Place.Away() {
		return ""
	}
	return "-# If nothing happens, press any pit."
}

func status(m match.Match, l Look) string {
	mark := l.icon(SideMarks[m.Position().Turn()])
	if m.ComputerToMove() {
		return Lines(mark+"**Computer is thinking…**", nudge(m))
	}
	var offer string
	for _, seat := range m.Seats {
		if seat.OffersDraw {
			offer = l.icon("🤝") + Name(m, seat.User) + " offers a draw. To refuse it, make your next move."
		}
	}
	if offer != "" && !m.Underway() && m.Tournament == 0 {
		offer += " Until each side has had two turns, a draw ends the game with no result."
	}
	return Lines(offer, mark+"**Your move,** "+Name(m, m.Mover()), "-# Time runs out "+Relative(m.Deadline))
}

// Verdict says how a finished game ended.
func Verdict(m match.Match, l Look) string {
	p := m.Position()
	winner, won := m.Result.Winner()
	how := map[match.Ending]string{
		match.Resigned: Name(m, m.User(m.EndedBy)) + " resigned",
		match.TimedOut: Name(m, m.User(m.EndedBy)) + " ran out of time",
		match.Agreed:   "a draw was agreed",
	}[m.Ending]
	switch {
	case m.Ending == match.PlayedOut && won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins %d–%d!**", Name(m, m.User(winner)), p.Store(winner), p.Store(winner.Other()))
	case m.Ending == match.PlayedOut:
		return l.icon("🤝") + fmt.Sprintf("**A draw, %d–%d.**", p.Store(mancala.A), p.Store(mancala.B))
	case won:
		return l.icon("🏆") + fmt.Sprintf("%s **wins:** %s.", Name(m, m.User(winner)), how)
	case m.Result == match.Drawn:
		return l.icon("🤝") + "**A draw, by agreement.**"
	case m.Ending == match.Stopped:
		return l.icon("🏳️") + "**No result:** a moderator ended this game."
	case m.Tournament != 0 && m.Ending == match.Agreed:
		return l.icon("🤝") + "**A draw, by agreement.** It counts in the tournament, but came too early to move a rating."
	case m.Tournament != 0:
		return l.icon("🏆") + fmt.Sprintf("%s **wins this tournament game:** %s, too early to move a rating.", Name(m, m.User(m.EndedBy.Other())), how)
	case m.Ending == match.TimedOut && m.Underway():
		return l.icon("🏳️") + "**No result:** time ran out before I could show the last move."
	default:
		return l.icon("🏳️") + "**No result:** " + how + " before each side had two turns."
	}
}

// RatingLines says what a finished game did to its players' ratings.
func RatingLines(m match.Match, l Look) string {
	if !m.Rated() || m.Result == match.NoResult {
		return ""
	}
	var lines []string
	for side, seat := range m.Seats {
		r := seat.Rating
		if seat.User == match.Forgotten {
			continue
		}
		if l.Plain {
			lines = append(lines, fmt.Sprintf("%s is now rated %d, from %d.", Name(m, seat.User), r.After, r.Before))
		} else {
			lines = append(lines, fmt.Sprintf("%s Rating %d → **%d** (%+d)", SideMarks[side], r.Before, r.After, r.After-r.Before))
		}
	}
	return Lines(lines...)
}

// Size describes the board that a game starts on.
func Size(start mancala.Position) string {
	return cmp.Or(FairLabel(start), fmt.Sprintf("%d pits of %s", start.Pits(), words.Count(match.SeedsPerPit(start), "seed")))
}

// FairLabel marks a fair start, and is empty for a standard one.
func FairLabel(start mancala.Position) string {
	if match.KindOf(start) != match.FairStart {
		return ""
	}
	return "Fair start"
}

// FairNote explains a fair start, and is empty for a standard one.
func FairNote(start mancala.Position) string {
	if match.KindOf(start) != match.FairStart {
		return ""
	}
	return "⚖️ Uneven pits, even chances: best play draws"
}

// Stakes says whether the game is rated, and why not.
func Stakes(m match.Match) string {
	switch m.Unrated {
	case "":
		return "Rated"
	case match.Practice:
		return fmt.Sprintf("Level %d", m.Level)
	case match.SmallBoard:
		return fmt.Sprintf("Unrated: smaller than %d pits of %d", match.MinRatedPits, match.MinRatedSeeds)
	case match.Unbalanced:
		return "Unrated: these rules favour the first player"
	case match.NoLadder:
		return "Unrated: ratings need a server that has added me"
	case match.DailyLimit:
		return fmt.Sprintf("Unrated: this pair has had %d rated games in a day", match.RatedGamesDaily)
	default:
		return "Unrated"
	}
}
