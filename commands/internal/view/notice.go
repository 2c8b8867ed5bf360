package view

import (
	"fmt"

	"mancalabot/internal/match"
)

// Notice tells the mover, and pings nobody else.
func Notice(m match.Match, notice match.Notice) Message {
	text := "%s, it's your move in %s. Your time runs out %s."
	if notice == match.Warning {
		text = "⏰ %s, your time is nearly up in %s. It runs out %s."
	}
	return Message{Ping: m.Mover(), Content: joinLines(
		fmt.Sprintf(text, mention(m.Mover()), link("your Mancala game", m), relative(m.Deadline)),
		"-# `/mancala board` brings the board here. `/mancala settings` turns these off.",
	)}
}
