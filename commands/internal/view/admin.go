package view

import (
	"cmp"
	"fmt"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// Defaults shows what a server's games are played by unless their players choose.
func Defaults(s match.Server) Message {
	return Text(fmt.Sprintf("Games here default to **%s** rules, with **%s** for each move.",
		words.Title(s.Rules), ClockName(cmp.Or(s.Clock, match.DefaultClock))))
}

// ConfirmStop asks a moderator before a game is ended.
func ConfirmStop(m match.Match) Message {
	players := names(m)
	return confirm(fmt.Sprintf("End %s between %s and %s with no result?", link("the game", m), players[0], players[1]),
		"Yes, end it", button.ID{Verb: button.Stop, Match: m.ID})
}

// ConfirmUnlist asks a moderator before a player is taken off the leaderboard.
func ConfirmUnlist(u match.UserID, displayName string) Message {
	return confirm("Take "+person(u, displayName)+" off the leaderboard until they are relisted? They can still play.",
		"Yes, unlist", button.ID{Verb: button.Unlist, User: u})
}

// ConfirmReset asks a moderator before the leaderboard is emptied.
func ConfirmReset(s match.Server) Message {
	return confirm("Empty the leaderboard and start every rating in this server afresh? Past games are kept. This cannot be undone.",
		"Yes, reset", button.ID{Verb: button.Reset, Season: s.Season})
}
