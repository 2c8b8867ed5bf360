package view

import (
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

// InTournament returns the look in which a tournament's entrants can be told apart.
func (l Look) InTournament(t tournament.Tournament) Look {
	return Among(l, t.Entrants, func(e tournament.Entrant) (match.UserID, string) { return e.User, e.Name })
}

// Summons heads the first board of a tournament's game with a line that pings those of its players who allow that.
func (l Look) Summons(m match.Match, board Message) Message {
	to := l.Names(m)
	for side, seat := range m.Seats {
		if !seat.Quiet {
			board.Ping, board.PingToo, to[side] = seat.User, board.Ping, Mention(seat.User)
		}
	}
	board.Content = Lines(l.Say("tournament.ready", words.Args{Name: to[0], Other: to[1]}), board.Content)
	return board
}

// Between tells a player who has no game in a tournament just now what they are waiting for. For anyone else it is empty.
func (l Look) Between(t tournament.Tournament, u match.UserID) string {
	toPlay, waiting := t.Between(u)
	var names []string
	for _, e := range toPlay {
		names = append(names, l.InTournament(t).InTable(e.User, e.Name))
	}
	args := words.Args{Link: Link(t.Link()), List: Join(", ", names...)}
	switch {
	case !waiting:
		return ""
	case len(names) == 0:
		return l.Say("tournament.all_played", args)
	}
	return l.Say("tournament.next", args)
}
