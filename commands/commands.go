// Package commands owns the slash commands and buttons: each one's definition sits beside its handler.
// A handler returns its reply and never sends one, so it does not matter how the interaction arrived.
package commands

import (
	"context"
	"log/slog"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/selfcheck"
	"mancalabot/internal/words"
	"mancalabot/referee"
)

// Handlers answers interactions.
type Handlers struct {
	// PrivacyURL and Contact are the host's, for help to show. Either may be empty.
	PrivacyURL, Contact string
	// Install describes the running bot. It is set before the first interaction.
	Install selfcheck.Install

	referee *referee.Referee
	emoji   *emoji.Set
	log     *slog.Logger
}

// New returns the handlers. They draw with whichever of the bot's own emoji are in the set at the time.
func New(referee *referee.Referee, own *emoji.Set, log *slog.Logger) *Handlers {
	return &Handlers{referee: referee, emoji: own, log: log}
}

// handler returns a reply, a [match.Refusal] for the user, or another error for the log.
type handler func(*Handlers, context.Context, request) (Reply, error)

// action is what the router knows of a subcommand or a button.
type action struct {
	name       string // a button's is its verb
	kind       Kind   // of the reply when all goes well: a deferral has to commit to it
	slow       bool   // usually takes seconds
	move       bool   // a failure says that the move was not made
	offBoard   bool   // no board would show whether its change was saved
	onBoard    bool   // a button that only a board has, so its message is one even where Discord has made it private
	readsNames bool   // brings the stored names up to date by itself
}

type subcommand struct {
	action
	description words.Key
	inServer    bool // it and its buttons need a server that has added the bot
	options     []*option
	handle      handler
	suggest     handler  // if set, completes the one autocomplete option
	buttons     []button // the zero value of each that its file declares
}

type command struct {
	name        string
	description words.Key
	forManagers bool // it and its buttons take the Manage Server permission
	subcommands []subcommand
}

var all = []command{{
	name: "mancala", description: "command.mancala",
	subcommands: []subcommand{
		challengeCommand, computerCommand, learnCommand, puzzleCommand, tournamentCommand, sowCommand, boardCommand, resignCommand, recordCommand,
		gamesCommand, hintCommand, reviewCommand, leaderboardCommand, statsCommand, settingsCommand, forgetCommand, helpCommand,
	},
}, adminCommand}

// Definitions returns the commands to register with Discord. The names of the slash commands and their options are
// not translated, since Discord could then no longer search for the subcommands.
func Definitions() []*discordgo.ApplicationCommand {
	l := words.English
	var definitions []*discordgo.ApplicationCommand
	for _, c := range all {
		definition := &discordgo.ApplicationCommand{Name: c.name, Description: l.Text(c.description), DescriptionLocalizations: new(localizations(c.description))}
		if c.forManagers {
			definition.DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
		}
		for _, sub := range c.subcommands {
			entry := &discordgo.ApplicationCommandOption{
				Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub.name,
				Description: l.Text(sub.description), DescriptionLocalizations: localizations(sub.description),
			}
			for _, o := range sub.options {
				entry.Options = append(entry.Options, o.definition())
			}
			definition.Options = append(definition.Options, entry)
		}
		definitions = append(definitions, definition)
	}
	return append(definitions, &discordgo.ApplicationCommand{Type: discordgo.UserApplicationCommand, Name: challengeMenu, NameLocalizations: new(localizations("menu.challenge"))})
}

// Draw returns the message that stands for a match.
func (h *Handlers) Draw(m match.Match) Message {
	l := view.Look{Language: m.Language, Own: h.emoji}
	msg := matchMessage(l, m)
	msg.Nameless = func() Message { // without this, a name that AutoMod forbids would keep a lost game from being shown
		nameless := m
		nameless.Seats[0].Name, nameless.Seats[1].Name = "", ""
		return matchMessage(l, nameless)
	}
	return msg
}

// DirectNotice returns a notice as one player gets it by DM.
func DirectNotice(m match.Match, notice match.Notice, to match.UserID) Message {
	l := view.Look{Language: m.Language}
	return withPlay(l, l.DirectNotice(m, notice, to), m, notice)
}

// Notice returns the message that tells players what they have missed.
func Notice(m match.Match, notice match.Notice) Message {
	l := view.Look{Language: m.Language}
	return withPlay(l, l.Notice(m, notice), m, notice)
}
