// Package commands owns the slash commands and buttons: each one's definition sits beside its handler.
// A handler returns its reply and never sends one, so it does not matter how the interaction arrived.
package commands

import (
	"context"
	"log/slog"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/referee"
)

// Handlers answers interactions.
type Handlers struct {
	// PrivacyURL and Contact are the host's, for help to show. Either may be empty.
	PrivacyURL, Contact string

	referee *referee.Referee
	emoji   *emoji.Set
	log     *slog.Logger
}

// New returns the handlers. They draw with whichever of the bot's own emoji are in the set at the time.
func New(referee *referee.Referee, own *emoji.Set, log *slog.Logger) *Handlers {
	return &Handlers{referee: referee, emoji: own, log: log}
}

// handler returns a reply, or an error for the log. A refusal is a reply.
type handler func(*Handlers, context.Context, request) (Reply, error)

type subcommand struct {
	name, description string
	options           []*option
	// kind is that of the reply when all goes well. A deferral has to commit to it.
	kind   Kind
	slow   bool
	handle handler
	// suggest, if set, completes the subcommand's one autocomplete option.
	suggest handler
}

type command struct {
	name, description string
	permissions       int64 // that a member needs to see it, or 0
	subcommands       []subcommand
}

var all = []command{{
	name: "mancala", description: "Play Mancala with friends",
	subcommands: []subcommand{
		challengeCommand, computerCommand, sowCommand, boardCommand, resignCommand, recordCommand,
		gamesCommand, hintCommand, reviewCommand, leaderboardCommand, statsCommand, settingsCommand, forgetCommand, helpCommand,
	},
}, adminCommand}

// buttons gives each verb's handler, and the kind of its reply when all goes well.
var buttons = map[button.Verb]struct {
	kind   Kind
	handle handler
}{
	button.Accept:       {Update, (*Handlers).accept},
	button.AcceptCasual: {Update, (*Handlers).accept},
	button.Decline:      {Update, (*Handlers).decline},
	button.Withdraw:     {Update, (*Handlers).withdraw},
	button.Rematch:      {Public, (*Handlers).rematch},
	button.Sow:          {Update, (*Handlers).press},
	button.Resign:       {Update, (*Handlers).askResign},
	button.Abandon:      {Update, (*Handlers).confirmResign},
	button.Concede:      {Update, (*Handlers).confirmResign},
	button.Cancel:       {Update, (*Handlers).cancel},
	button.Rules:        {Private, (*Handlers).rules},
	button.Leaderboard:  {Update, (*Handlers).turnLeaderboard},
	button.Review:       {Public, (*Handlers).reviewPressed},
	button.OfferDraw:    {Update, (*Handlers).offerDraw},
	button.AgreeDraw:    {Update, (*Handlers).agreeDraw},
	button.Games:        {Update, (*Handlers).games},
	button.Replay:       {Private, (*Handlers).replay},
	button.Step:         {Update, (*Handlers).replay},
	button.Forget:       {Update, (*Handlers).confirmForget},
	button.Stop:         {Update, forAdmins((*Handlers).stop)},
	button.Unlist:       {Update, forAdmins((*Handlers).unlist)},
	button.Reset:        {Update, forAdmins((*Handlers).reset)},
}

// Definitions returns the commands to register with Discord.
func Definitions() []*discordgo.ApplicationCommand {
	var definitions []*discordgo.ApplicationCommand
	for _, c := range all {
		definition := &discordgo.ApplicationCommand{Name: c.name, Description: c.description}
		if c.permissions != 0 {
			definition.DefaultMemberPermissions = &c.permissions
		}
		for _, sub := range c.subcommands {
			definition.Options = append(definition.Options, &option{
				Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub.name, Description: sub.description, Options: sub.options,
			})
		}
		definitions = append(definitions, definition)
	}
	return definitions
}

// Permissions returns the channel permissions to ask for. Games can be played without any.
func Permissions() int64 { return view.Permissions() }

// Draw returns the message that stands for a match.
func (h *Handlers) Draw(m match.Match) Message { return view.Match(m, h.emoji) }

// Notice returns the message that tells players what they have missed.
func Notice(m match.Match, notice match.Notice) Message { return view.Notice(m, notice) }
