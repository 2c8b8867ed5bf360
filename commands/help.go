package commands

import (
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var topicOption = rulesChoice("Which rules to explain")

var helpCommand = subcommand{
	action:      action{name: "help", kind: Private},
	description: "Learn the game in a minute",
	options:     []*option{topicOption}, handle: (*Handlers).help,
	buttons: []button{rulesButton{}},
}

func (h *Handlers) help(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	reader, err := h.referee.Players.Profile(ctx, req.User)
	granted, by := req.granted, host{PrivacyURL: h.PrivacyURL, Contact: h.Contact, away: req.Place.Away()}
	if by.away { // no permission would be of any use
		granted = Permissions()
	}
	return Reply{Kind: Private, Message: helpMessage(req.rules(topicOption, server.Rules), granted, by, reader, h.emoji)}, err
}

type rulesButton struct{ Rules mancala.Rules }

func (rulesButton) action() action { return action{name: "rules", kind: Private} }

func (b rulesButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reader, err := h.referee.Players.Profile(ctx, req.User)
	msg := view.Painted(view.Look{Plain: reader.Plain, Own: h.emoji}, func(l view.Look) Message { return view.Embedded(lesson(b.Rules, l)) })
	return Reply{Kind: Private, Message: msg}, err
}

// permissions lists all that the bot asks for, with what goes amiss without each.
var permissions = []struct {
	bit        int64
	name, cost string
}{
	{discordgo.PermissionViewChannel, "View Channel", "a board won't show that time ran out until someone presses it, and old boards stay"},
	{discordgo.PermissionSendMessages, "Send Messages", "I can't tell players that their turn is waiting"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads", "I can't do that in threads"},
}

// Permissions returns the channel permissions to ask for. Games can be played without any.
func Permissions() (bits int64) {
	for _, p := range permissions {
		bits |= p.bit
	}
	return bits
}

func lesson(rules mancala.Rules, l view.Look) *discordgo.MessageEmbed {
	var points []string
	for _, point := range words.Rules(rules) {
		points = append(points, "- "+point)
	}
	return view.Embed("How to play "+words.Title(rules), view.Lines(points...), view.Example(rules, l))
}

// host is what the person who runs the bot has published. Either part may be empty.
type host struct {
	PrivacyURL, Contact string
	away                bool // there are no moderators of theirs to turn to
}

func (h host) privacy() string {
	if h.PrivacyURL != "" {
		return "- Privacy policy: <" + h.PrivacyURL + ">. `/mancala forget` erases your data"
	}
	return "- Privacy: I keep your Discord id, display name, games, ratings, puzzle results and settings, and read no messages. " +
		"`/mancala forget` erases them, and they leave my backups as those expire"
}

func (h host) contact() string {
	switch {
	case h.Contact == "" && h.away:
		return "- Report a problem to whoever runs me: see my profile, or ask the person who gave you my link"
	case h.Contact == "":
		return "- Report a problem to this server's moderators, who can reach whoever runs me"
	case strings.HasPrefix(h.Contact, "https://") && !strings.ContainsAny(h.Contact, " <>"):
		return "- Report a problem: <" + h.Contact + ">"
	}
	return "- Report a problem: `" + strings.ReplaceAll(h.Contact, "`", "'") + "`" // code is text that can be copied
}

// helpMessage teaches a rule set and the commands, and names the permissions that the bot lacks in the channel.
func helpMessage(rules mancala.Rules, granted int64, by host, reader prefs.Profile, own *emoji.Set) Message {
	return view.Painted(view.Look{Plain: reader.Plain, Own: own}, func(l view.Look) Message { return help(rules, granted, by, l) })
}

func help(rules mancala.Rules, granted int64, by host, l view.Look) Message {
	e := lesson(rules, l)
	view.AddField(e, "Commands",
		"- `/mancala challenge` starts a game; press a pit's number to sow it",
		"- `start: fair` deals uneven pits that are a proved draw, so moving first is no advantage",
		"- `/mancala computer` plays you at five levels, with `hint`",
		"- `/mancala tournament` opens a round robin for 3 to 8; I post each game and keep the table",
		"- `/mancala puzzle` is new each day (UTC); solve it on the day for a streak",
		"- `/mancala review` shows where a game was decided, and lets you retry your mistakes",
		"- `/mancala games` lists what awaits you; `board` brings a board back down",
		"- To watch someone, name them as `player` in `games` or `review`",
		"- `/mancala leaderboard` and `stats` settle arguments. A rank takes five rated games, and one every 60 days",
		"- `leaderboard period:month` is a fresh race: 2 points a win, 1 a draw, your best three against each opponent",
		"- `/mancala settings` turns pings off, or the board into text for screen readers",
		"- Also `sow`, `resign`, `record` and `forget`",
	)
	view.AddField(e, "Play anywhere",
		"- Press **Add App** on my profile to play in any direct message, group or server. Or pick **Apps**, then **"+challengeMenu+"**, in a person's menu",
		"- Outside servers that have added me, games are unrated and reminders come only by DM, if you ask in `settings`. If a board looks stuck, press it",
	)
	view.AddField(e, "Privacy and problems", by.privacy(), by.contact())
	var missing []string
	for _, p := range permissions {
		if granted&p.bit == 0 {
			missing = append(missing, "- **"+p.name+"**: "+p.cost)
		}
	}
	if len(missing) > 0 {
		view.AddField(e, "Games work here, but I lack", missing...)
	}
	return view.Embedded(e)
}
