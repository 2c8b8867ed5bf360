package view

import (
	"fmt"

	"mancalabot/internal/match"
)

// Notice tells people what they have missed, and pings nobody else.
func Notice(m match.Match, notice match.Notice) Message {
	var msg Message
	var to []string
	for _, u := range m.Outbox().Notified(notice) {
		msg.Ping, msg.PingToo, to = u, msg.Ping, append(to, Mention(u))
	}
	who, game := Join(" and ", to...), Link("your Mancala game", m)
	tips := "`/mancala board` brings the board here. `/mancala settings` turns these off."
	switch notice {
	case match.Accepted:
		msg.Content = fmt.Sprintf("%s, %s accepted %s", who, Name(m, m.Invited()), Link("your Mancala challenge", m))
		if m.Mover() == msg.Ping {
			msg.Content += ", and it's your move. Your time runs out " + Relative(m.Deadline)
		}
		msg.Content += "."
	case match.Ended:
		msg.Content, tips = fmt.Sprintf("%s, %s has ended. %s", who, game, Verdict(m, Look{Plain: true})), "`/mancala settings` turns these off."
	case match.Warning:
		msg.Content = fmt.Sprintf("⏰ %s, your time is nearly up in %s. It runs out %s.", who, game, Relative(m.Deadline))
	default:
		msg.Content = fmt.Sprintf("%s, it's your move in %s. Your time runs out %s.", who, game, Relative(m.Deadline))
	}
	msg.Content = Lines(msg.Content, "-# "+tips)
	return msg
}
