package view

import (
	"fmt"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// SideMarks gives each side one colour and shape, on the board and beside its player.
var SideMarks = [2]string{"🔵", "🟥"}

// Moved is what remains of a board that has been posted again.
func (l Look) Moved(m match.Match) Message {
	return Text(Small(l.Say("board.moved", words.Args{Link: Link(m.Link())})))
}

// Board returns the text of a game's message. The legend is the key to any hints on its buttons.
func (l Look) Board(m match.Match, legend string) string {
	l = l.inMatch(m)
	p, history := m.Position(), m.Game.History()
	var last *mancala.Move
	if len(history) > 0 {
		last = &history[len(history)-1]
	}
	var news, deadline string
	if !m.Deadline.IsZero() {
		deadline = l.Say("board.deadline", words.Args{Time: Relative(m.Deadline)})
	}
	if m.Extended {
		deadline = Dotted(deadline, l.Text("board.extended"))
	}
	if m.Over() {
		news = Lines(l.Verdict(m), l.lastTurn(m, history), l.RatingLines(m), l.Series(m), l.helped(m))
	} else {
		news = Lines(l.lastTurn(m, history), l.status(m))
	}
	return Lines(l.Scene(m, p, last, news), Small(Dotted(deadline, l.terms(m), legend)), Small(l.endingTip(m)), l.noReminders(m))
}

// terms is the small print under a board.
func (l Look) terms(m match.Match) string {
	var occasion, stakes string
	if m.Table != 0 {
		occasion = l.Say("terms.tournament_link", words.Args{Link: Link(match.Link(m.Guild, m.Channel, m.Table))})
	} else if m.Tournament != 0 {
		occasion = l.Text("terms.tournament")
	}
	switch {
	case m.Over() && m.Result == match.NoResult:
	case m.Unrated == match.NoLadder: // the challenge gave the reason, which takes two lines on a phone
		stakes = l.Text("terms.unrated")
	default:
		stakes = l.Stakes(m.Unrated, m.Level)
	}
	return Dotted(occasion, l.Title(m.Position().Rules()), l.StartLabel(m.Game.Start()), stakes)
}

// endingTip warns of an ending that people do not expect: at the start, and again once either row is nearly empty.
func (l Look) endingTip(m match.Match) string {
	const fewPits = 3
	p := m.Position()
	var filled [2]int
	for pit := 1; pit <= p.Pits(); pit++ {
		filled[mancala.A] += min(p.Seeds(mancala.A, pit), 1)
		filled[mancala.B] += min(p.Seeds(mancala.B, pit), 1)
	}
	if m.Over() || !p.Rules().EmptyRowTakesAll() || m.Ply() > 0 && min(filled[mancala.A], filled[mancala.B]) > fewPits {
		return ""
	}
	return l.Text("board.ending_tip")
}

// helped says why a win against the computer is no level beaten, if it is not.
func (l Look) helped(m match.Match) string {
	if winner, won := m.Result.Winner(); !won || !m.Helped || m.User(winner) == match.Computer {
		return ""
	}
	return Small(l.Text("result.helped"))
}

// noReminders tells the players, on their first board only, that the bot cannot post in their chat.
func (l Look) noReminders(m match.Match) string {
	if !m.Place.Away() || m.Ply() > 0 || m.Over() || m.Has(match.Computer) {
		return ""
	}
	return Small(l.Text("board.no_reminders"))
}

// PressAny says how to wake a public board away from servers. After a restart the bot cannot show the computer's move
// there until the board is pressed.
func (l Look) PressAny(m match.Match) string {
	if !m.ComputerToMove() || !m.Place.Away() {
		return ""
	}
	return Small(l.Text("board.press_any"))
}

// Scene sets a position of the match between its players, with the news beneath.
func (l Look) Scene(m match.Match, p mancala.Position, last *mancala.Move, news string) string {
	if l.Plain { // a listener wants the news first
		return Join("\n\n", news, l.describe(p, l.Names(m)))
	}
	var names [2]string
	l = l.inMatch(m)
	for side, seat := range m.Seats {
		names[side] = l.within(besideStore, seat.User, seat.Name)
	}
	return Lines(l.between(names, p, last), news)
}

// between draws a board with each player's name and store on their side of it.
func (l Look) between(names [2]string, p mancala.Position, last *mancala.Move) string {
	// The name comes last, where a long or right-to-left one cannot disturb the rest.
	player := func(side mancala.Side) string {
		return fmt.Sprintf("%s **%d** · %s", SideMarks[side], p.Store(side), names[side])
	}
	return Lines(player(mancala.B), l.Draw(p, last), player(mancala.A))
}

// lastTurn says what has happened since the player last looked: the whole last turn, or this one so far.
func (l Look) lastTurn(m match.Match, history []mancala.Move) string {
	if m.TakenBack {
		return l.icon("↩️") + l.Text("board.taken_back")
	}
	if len(history) == 0 || m.Over() && m.Ending != match.PlayedOut {
		return ""
	}
	first, last, names := len(history)-1, history[len(history)-1], l.Names(m)
	for first > 0 && history[first-1].Side == last.Side {
		first--
	}
	return Lines(l.turn(names[last.Side], history[first:]), l.Sequel(names, m.Position(), last))
}

// turn tells a player's moves in at most two sentences, which leaves room on a phone for the board and its buttons.
func (l Look) turn(who string, moves []mancala.Move) string {
	last, extra := moves[len(moves)-1], moves[:len(moves)-1]
	switch {
	case len(extra) == 0:
		return l.Move(who, last)
	case slices.ContainsFunc(moves, func(m mancala.Move) bool { return m.Pass }): // so not all were extra turns
		return Lines(l.Say("move.several", words.Args{Name: who, List: pitList(moves)}), l.Move(who, last))
	case last.ExtraTurn:
		return l.Say("move.extra_turns", words.Args{Name: who, Count: len(moves), List: pitList(moves)})
	}
	return Lines(l.Say("move.extra_turns", words.Args{Name: who, Count: len(extra), List: pitList(extra)}), l.Move(who, last))
}

// maxListed is the most pits that a message lists.
const maxListed = 12

func pitList(moves []mancala.Move) string {
	var pits []int
	for _, move := range moves[:min(len(moves), maxListed)] {
		pits = append(pits, move.Pit)
	}
	if len(moves) > maxListed {
		return words.Numbers(pits) + ", …"
	}
	return words.Numbers(pits)
}

// status says whose move it is, and whether a draw is on offer.
func (l Look) status(m match.Match) string {
	mark := l.icon(SideMarks[m.Position().Turn()])
	if m.ComputerToMove() {
		return mark + l.Text("board.thinking")
	}
	var offer, takeBack, decided string
	if leader, ok := m.Decided(); ok {
		decided = l.Say("board.decided", words.Args{Name: l.Names(m)[leader]})
	}
	for side, seat := range m.Seats {
		if seat.AsksTakeBack {
			takeBack = l.icon("↩️") + l.Say("board.take_back", words.Args{Name: l.Name(m, seat.User)})
		}
		if seat.OffersDraw {
			offer = l.icon("🤝") + l.Say("board.draw_offer", words.Args{Name: l.Name(m, seat.User), Other: l.Names(m)[1-side]})
		}
	}
	if offer != "" && !m.Underway() && m.Tournament == 0 {
		offer = words.Sentences(offer, l.Text("board.early_draw"))
	}
	return Lines(decided, offer, takeBack, mark+l.Say("board.your_move", words.Args{Name: l.Name(m, m.Mover())}))
}
