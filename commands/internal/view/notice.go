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
	tips := "`/mancala board` brings the board here. `/mancala settings` turns these off."
	if notice == match.Ended {
		tips = "`/mancala settings` turns these off."
	}
	msg.Content = Lines(news(m, notice, msg.Ping, Join(" and ", to...), Link("your Mancala game", m)), "-# "+tips)
	return msg
}

// DirectNotice is a notice for one player's direct messages, where it has to say which game is meant.
func DirectNotice(m match.Match, notice match.Notice, to match.UserID) Message {
	side, _ := m.SideOf(to)
	game := Link("your Mancala game", m) + " against " + Name(m, m.User(side.Other()))
	return Message{Content: Lines(news(m, notice, to, Name(m, to), game), "-# `/mancala settings dms: False` turns these off.")}
}

func news(m match.Match, notice match.Notice, to match.UserID, who, game string) string {
	switch notice {
	case match.Accepted:
		text := fmt.Sprintf("%s, %s accepted %s", who, Name(m, m.Invited()), Link("your Mancala challenge", m))
		if m.Mover() == to {
			text += ", and it's your move. Your time runs out " + Relative(m.Deadline)
		}
		return text + "."
	case match.Ended:
		return fmt.Sprintf("%s, %s has ended. %s", who, game, Verdict(m, Look{Plain: true}))
	case match.Warning:
		return fmt.Sprintf("⏰ %s, your time is nearly up in %s. It runs out %s.", who, game, Relative(m.Deadline))
	default:
		return fmt.Sprintf("%s, it's your move in %s. Your time runs out %s.", who, game, Relative(m.Deadline))
	}
}
