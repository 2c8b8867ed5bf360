package view

import "mancalabot/internal/match"

// Settings shows a user's own settings.
func Settings(p match.Profile) Message {
	style := "emoji"
	if p.Plain {
		style = "plain text, for both players in your games"
	}
	return Text(joinLines(
		"**Your settings, in every server**",
		"Board: "+style+".",
		"Change one with the options of `/mancala settings`.",
	))
}
