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
	buttons: []button{rulesButton{}, commandsButton{}, privacyButton{}},
}

// help fits one phone screen, and leads to the rest. Asked about a rule set, it gives those rules at once.
func (h *Handlers) help(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	if value(req, topicOption, "") != "" {
		return rulesButton{req.rules(topicOption, server.Rules)}.press(ctx, h, req)
	}
	_, trouble := h.trouble(ctx, req)
	return Reply{Kind: Private, Message: helpMessage(req.reader, server.Rules, trouble != "")}, nil
}

func helpMessage(l view.Look, rules mancala.Rules, limited bool) Message {
	var warning string
	if limited {
		warning = "\n⚠️ " + l.Text("help.limited")
	}
	return view.Embedded(view.Embed(l.Text("help.welcome"), l.Text("help.what"), "\n"+l.Text("help.next"), warning),
		row(learnLink(l, rules)),
		row(styled(discordgo.SuccessButton, l.Text("button.play_computer"), firstGameButton{rules})),
		row(grey(l.Text("button.rules"), rulesButton{rules}), grey(l.Text("button.commands"), commandsButton{})),
		row(grey(l.Text("button.privacy"), privacyButton{})))
}

type rulesButton struct{ Rules mancala.Rules }

func (rulesButton) action() action { return action{name: "rules", kind: Private} }

func (b rulesButton) press(_ context.Context, _ *Handlers, req request) (Reply, error) {
	msg := view.Painted(req.ownStyle(), func(l view.Look) Message { return rulesMessage(l, b.Rules) })
	return Reply{Kind: Private, Message: msg}, nil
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

func rulesMessage(l view.Look, rules mancala.Rules) Message {
	title := l.Say("help.title", words.Args{Rules: l.Title(rules)})
	return view.Embedded(view.Embed(title, view.Bullets(l.Rules(rules)...), l.Example(rules)), row(learnLink(l, rules)))
}

// trouble says what keeps the bot from doing all that it should in the channel, under a heading. Both are empty if nothing does.
func (h *Handlers) trouble(ctx context.Context, req request) (heading, text string) {
	if why := h.whyShutOut(ctx, req); why != "" { // no permission would be of any use
		return req.reader.Text("help.shut_out"), why
	}
	var missing []string
	for _, p := range permissions {
		if req.lacks(p.bit) && !req.Place.Away() {
			missing = append(missing, req.reader.Text(p.cost))
		}
	}
	if len(missing) == 0 {
		return "", ""
	}
	return req.reader.Text("help.missing"), view.Bullets(missing...)
}

type commandsButton struct{}

func (commandsButton) action() action { return action{name: "commands", kind: Private} }

func (commandsButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	l := req.reader
	var commands []string
	for _, key := range []words.Key{
		"help.challenge", "help.computer", "help.learn", "help.tournament", "help.puzzle", "help.review", "help.games", "help.board", "help.leaderboard", "help.settings",
	} {
		commands = append(commands, l.Text(key))
	}
	e := view.Embed(l.Text("help.commands"), view.Bullets(commands...))
	if heading, text := h.trouble(ctx, req); text != "" {
		view.AddField(e, "⚠️ "+heading, text)
	}
	view.AddField(e, l.Text("help.anywhere"), view.Bullets(l.Say("help.add_app", words.Args{Text: l.Text("menu.challenge")}), l.Text("help.away")))
	return Reply{Kind: Private, Message: view.Embedded(e)}, nil
}

type privacyButton struct{}

func (privacyButton) action() action { return action{name: "privacy", kind: Private} }

func (privacyButton) press(_ context.Context, h *Handlers, req request) (Reply, error) {
	l := req.reader
	privacy := l.Text("help.privacy")
	if h.PrivacyURL != "" {
		privacy = l.Say("help.privacy_link", words.Args{Link: view.Link(h.PrivacyURL)})
	}
	return Reply{Kind: Private, Message: view.Embedded(view.Embed(l.Text("help.privacy_title"), view.Bullets(privacy, h.contact(req))))}, nil
}

// contact says where to report a problem.
func (h *Handlers) contact(req request) string {
	switch l := req.reader; {
	case h.Contact == "" && req.Place.Away(): // there are no moderators of the host's to turn to
		return l.Text("help.contact_away")
	case h.Contact == "":
		return l.Text("help.contact_server")
	case strings.HasPrefix(h.Contact, "https://") && !strings.ContainsAny(h.Contact, " <>"):
		return l.Say("help.contact", words.Args{Text: view.Link(h.Contact)})
	default:
		return l.Say("help.contact", words.Args{Text: "`" + strings.ReplaceAll(h.Contact, "`", "'") + "`"}) // code is text that can be copied
	}
}
