package commands

import (
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var topicOption = rulesChoice("option.help_rules")

var helpCommand = subcommand{
	action:      action{name: "help", kind: Private},
	description: "command.help",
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
	by.shutOut = h.whyShutOut(ctx, req)
	if by.away || by.shutOut != "" { // no permission would be of any use
		granted = Permissions()
	}
	return Reply{Kind: Private, Message: helpMessage(req.reader.InWords(reader.Plain), req.rules(topicOption, server.Rules), granted, by)}, err
}

type rulesButton struct{ Rules mancala.Rules }

func (rulesButton) action() action { return action{name: "rules", kind: Private} }

func (b rulesButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reader, err := h.referee.Players.Profile(ctx, req.User)
	msg := view.Painted(req.reader.InWords(reader.Plain), func(l view.Look) Message { return view.Embedded(rulesEmbed(l, b.Rules)) })
	return Reply{Kind: Private, Message: msg}, err
}

// permissions lists all that the bot asks for, with what goes amiss without each.
var permissions = []struct {
	bit  int64
	cost words.Key
}{
	{discordgo.PermissionViewChannel, "help.no_view"},
	{discordgo.PermissionSendMessages, "help.no_send"},
	{discordgo.PermissionSendMessagesInThreads, "help.no_threads"},
}

// Permissions returns the channel permissions to ask for. Games can be played without any.
func Permissions() (bits int64) {
	for _, p := range permissions {
		bits |= p.bit
	}
	return bits
}

func rulesEmbed(l view.Look, rules mancala.Rules) *discordgo.MessageEmbed {
	return view.Embed(l.Say("help.title", words.Args{Rules: l.Title(rules)}), view.Bullets(l.Rules(rules)...), l.Example(rules))
}

// host is what the person who runs the bot has published. Either part may be empty.
type host struct {
	PrivacyURL, Contact string
	away                bool   // there are no moderators of theirs to turn to
	shutOut             string // what to do, if the bot cannot reach the channel
}

func (h host) privacy(l view.Look) string {
	if h.PrivacyURL != "" {
		return l.Say("help.privacy_link", words.Args{Link: view.Link(h.PrivacyURL)})
	}
	return l.Text("help.privacy")
}

func (h host) contact(l view.Look) string {
	switch {
	case h.Contact == "" && h.away:
		return l.Text("help.contact_away")
	case h.Contact == "":
		return l.Text("help.contact_server")
	case strings.HasPrefix(h.Contact, "https://") && !strings.ContainsAny(h.Contact, " <>"):
		return l.Say("help.contact", words.Args{Text: view.Link(h.Contact)})
	}
	return l.Say("help.contact", words.Args{Text: "`" + strings.ReplaceAll(h.Contact, "`", "'") + "`"}) // code is text that can be copied
}

// helpMessage teaches a rule set and the commands, and names the permissions that the bot lacks in the channel.
func helpMessage(l view.Look, rules mancala.Rules, granted int64, by host) Message {
	var commands, missing []string
	for _, key := range []words.Key{
		"help.challenge", "help.computer", "help.tournament", "help.puzzle", "help.review", "help.games", "help.board", "help.leaderboard", "help.settings",
	} {
		commands = append(commands, l.Text(key))
	}
	for _, p := range permissions {
		if granted&p.bit == 0 {
			missing = append(missing, l.Text(p.cost))
		}
	}
	return view.Painted(l, func(l view.Look) Message {
		e := rulesEmbed(l, rules)
		view.AddField(e, l.Text("help.commands"), view.Bullets(commands...))
		view.AddField(e, l.Text("help.anywhere"), view.Bullets(l.Say("help.add_app", words.Args{Text: challengeMenu}), l.Text("help.away")))
		view.AddField(e, l.Text("help.privacy_title"), view.Bullets(by.privacy(l), by.contact(l)))
		if by.shutOut != "" {
			view.AddField(e, l.Text("help.shut_out"), by.shutOut)
		}
		if len(missing) > 0 {
			view.AddField(e, l.Text("help.missing"), view.Bullets(missing...))
		}
		return view.Embedded(e)
	})
}
