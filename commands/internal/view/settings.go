package view

import (
	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
)

// Settings shows a user's own settings.
func Settings(p match.Profile) Message {
	style, notices := "emoji", "on, so I ping you when your turn has waited a while"
	if p.Plain {
		style = "plain text, for both players in your games"
	}
	if p.Quiet {
		notices = "off, so `/mancala games` is the way to see what awaits you"
	}
	return Text(joinLines(
		"**Your settings, in every server**",
		"Board: "+style+".",
		"Notices: "+notices+".",
		"Change one with the options of `/mancala settings`.",
	))
}

// ConfirmForget asks a user before their data is erased.
func ConfirmForget() Message {
	return confirm("Erase your id, name, ratings, results and settings, in every server? Your unfinished games are resigned first. "+
		"Your opponents keep their results, against a former player. This cannot be undone.",
		"Yes, forget me", button.ID{Verb: button.Forget})
}

// ForgetUnfinished replaces that question after a failure, as there is no longer anything to cancel.
func ForgetUnfinished() Message {
	return Message{
		Content: "I couldn't finish erasing your data. Some may be gone, and your games resigned. Press the button in a moment, and I will carry on.",
		Rows:    []buttonRow{row(styled(discordgo.DangerButton, "Finish erasing", button.ID{Verb: button.Forget}))},
	}
}
