package view

import (
	"strings"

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

// Host is what the person who runs the bot has published. Either part may be empty.
type Host struct{ PrivacyURL, Contact string }

func (h Host) privacy() string {
	if h.PrivacyURL != "" {
		return "- Privacy policy: <" + h.PrivacyURL + ">. `/mancala forget` erases your data"
	}
	return "- Privacy: I keep your Discord id, display name, games, ratings and settings, and read no messages. " +
		"`/mancala forget` erases them, and they leave my backups as those expire"
}

func (h Host) contact() string {
	switch {
	case h.Contact == "":
		return "- Report a problem to this server's moderators, who can reach whoever runs me"
	case strings.HasPrefix(h.Contact, "https://") && !strings.ContainsAny(h.Contact, " <>"):
		return "- Report a problem: <" + h.Contact + ">"
	}
	return "- Report a problem: `" + strings.ReplaceAll(h.Contact, "`", "'") + "`" // code is text that can be copied
}

// Help teaches a rule set and the commands, and names the permissions that the bot lacks in the channel.
func Help(rules mancala.Rules, granted int64, host Host, reader match.Profile, own *emoji.Set) Message {
	return painted(look{plain: reader.Plain, own: own}, func(l look) Message { return help(rules, granted, host, l) })
}

func help(rules mancala.Rules, granted int64, host Host, l look) Message {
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
	addField(e, "Privacy and problems", host.privacy(), host.contact())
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
