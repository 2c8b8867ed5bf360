// Package boards shows matches and tournaments in Discord. It does so in the reply to an interaction when there is
// one. Otherwise it works from the record's outbox: the stored list of redraws, notices and deletions that are still
// to be done.
package boards

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// Webhooks are the calls made with an interaction's token, which need no permission.
type Webhooks interface {
	Reply(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	Update(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	FollowUp(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	DeferReply(ctx context.Context, ix rest.Interaction, private bool) error
	DeferUpdate(context.Context, rest.Interaction) error
	Suggest(context.Context, rest.Interaction, []*discordgo.ApplicationCommandOptionChoice) error
	EditReply(ctx context.Context, ix rest.Interaction, message string, m rest.Message) (rest.Sent, error)
	DeleteOriginal(ctx context.Context, ix rest.Interaction) error
}

// Channels are the calls made with the bot's own token, which need its permissions in the channel.
type Channels interface {
	Post(ctx context.Context, channel, nonce string, m rest.Message) (rest.Sent, error)
	Edit(ctx context.Context, channel, message string, m rest.Message) (rest.Sent, error)
	Delete(ctx context.Context, channel, message string) error
}

// Games reads and updates stored matches.
type Games interface {
	Get(context.Context, match.ID) (match.Match, error)
	Update(context.Context, match.ID, match.Step) (match.Match, error)
	IfDue(context.Context, match.ID, func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error)
}

// Service sends replies and delivers outboxes. It is safe for concurrent use, once its exported fields are set.
type Service struct {
	Webhooks    Webhooks
	Channels    Channels
	Games       Games
	Tournaments Tournaments
	Profiles    Profiles
	OpenDM      func(ctx context.Context, user string) (channel string, err error)
	WithNames   func(context.Context, match.Match) match.Match
	Draw        func(match.Match) commands.Message
	Clock       clockwork.Clock
	Log         *slog.Logger
	// CommandIDs holds Discord's id for each command's name, once they are registered.
	CommandIDs atomic.Pointer[map[string]string]

	tokens        expiring[match.MessageID, rest.Interaction] // the latest token for each message; these are secrets, and are never stored
	unicodeOnly   expiring[string, struct{}]                  // servers in which the bot's own emoji have failed
	watches       expiring[match.ID, watch]
	edits         editQueues
	confirmations confirmations
	backlog       backlog
	background    atomic.Int32
}
