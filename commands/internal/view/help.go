package view

import (
	"github.com/bwmarrin/discordgo"

	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// permissions lists all that the bot asks for, with what goes amiss without each.
var permissions = []struct {
	bit        int64
	name, cost string
}{
	{discordgo.PermissionViewChannel, "View Channel", "a board won't show that time ran out until someone presses it, and old boards stay"},
	{discordgo.PermissionSendMessages, "Send Messages", "I can't tell players that their turn is waiting"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads", "I can't do that in threads"},
}

// Permissions returns the permissions that the bot has a use for.
func Permissions() (bits int64) {
	for _, p := range permissions {
		bits |= p.bit
	}
	return bits
}

// Rules teaches one rule set.
func Rules(rules mancala.Rules, reader match.Profile, own *emoji.Set) Message {
	return painted(look{plain: reader.Plain, own: own}, func(l look) Message { return embedded(lesson(rules, l)) })
}

func lesson(rules mancala.Rules, l look) *discordgo.MessageEmbed {
	var points []string
	for _, point := range words.Rules(rules) {
		points = append(points, "- "+point)
	}
	return embed("How to play "+words.Title(rules), joinLines(points...), example(rules, l))
}

// Help teaches a rule set and the commands, and names the permissions that the bot lacks in the channel.
func Help(rules mancala.Rules, granted int64, reader match.Profile, own *emoji.Set) Message {
	return painted(look{plain: reader.Plain, own: own}, func(l look) Message { return help(rules, granted, l) })
}

func help(rules mancala.Rules, granted int64, l look) Message {
	e := lesson(rules, l)
	addField(e, "Commands",
		"- `/mancala challenge` starts a game; press a pit's number to sow it",
		"- `/mancala computer` plays you at five levels, with `hint`",
		"- `/mancala review` shows where a game was decided",
		"- `/mancala games` lists what awaits you; `board` brings a board back down",
		"- `/mancala leaderboard` and `stats` settle arguments",
		"- `/mancala settings` turns pings off, or the board into text for screen readers",
		"- Also `sow`, `resign`, `record` and `forget`",
	)
	var missing []string
	for _, p := range permissions {
		if granted&p.bit == 0 {
			missing = append(missing, "- **"+p.name+"**: "+p.cost)
		}
	}
	if len(missing) > 0 {
		addField(e, "Games work here, but I lack", missing...)
	}
	return embedded(e)
}
