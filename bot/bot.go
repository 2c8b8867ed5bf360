// Package bot owns every call to Discord. It logs in, hands interactions (commands and button presses) to the
// handlers, and sends their replies. It also delivers the boards and notices that are stored with a match until
// they have been sent, which is called the match's outbox.
package bot

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"mancalabot/bot/internal/admission"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/gateway"
	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/selfcheck"
	"mancalabot/referee"
)

// shutdownGrace is how long replies in flight may take once the bot is stopping. Docker kills after 10 s.
const shutdownGrace = 7 * time.Second

// Config is what Run needs.
type Config struct {
	Token   string // without "Bot "
	APIURL  string
	GuildID string // register the commands in this server only

	// PrivacyURL and Contact are shown by help.
	PrivacyURL, Contact string

	// Version and LastSnapshot are for the report of /mancala-admin check. LastSnapshot is nil if the database takes none.
	Version      string
	LastSnapshot func() time.Time

	// If PublicKey is set, the bot receives interactions over HTTP on Mux, and does not connect to the gateway.
	// The key verifies that a request comes from Discord.
	PublicKey ed25519.PublicKey
	Mux       *http.ServeMux

	// EmojiPause, if set, replaces the default pause between emoji uploads. A negative value means no pause.
	EmojiPause time.Duration
	// Capacity, if set, replaces the default limit on interactions held at once. Past the limit the bot replies
	// "busy".
	Capacity int64
	// InFlight, if set, is called with 1 when an interaction is admitted and with -1 when it is finished.
	InFlight func(change int)
	// Answered is called once for each interaction, with the request's name, its outcome and how long it took.
	Answered func(request, outcome string, took time.Duration)
	// Fault, if set, is called with the reason when the bot starts refusing all interactions, and with nil when it
	// accepts them again.
	Fault func(error)

	Referee *referee.Referee
	Clock   clockwork.Clock
	Log     *slog.Logger
}

type bot struct {
	Config
	rest     *rest.Client
	handlers *commands.Handlers
	boards   *boards.Service
	app      string
	portal   rest.Application
	emoji    *emoji.Set

	working, refusing *semaphore.Weighted // limit the interactions held, and the "busy" replies being sent
	queue             *admission.Queue
	ages              admission.Ages
	crowded           func() // reports an overload to the referee, which pauses the game clocks

	registered  bool        // Discord has the current slash commands
	memberships memberships // changes in the bot's servers that are yet to be stored
	unswept     memberships // servers yet to be checked for commands registered in that server alone
	replies     sync.WaitGroup
}

// Run serves Discord until ctx ends, and then finishes the replies in flight.
// It returns an error only for a problem that the host must fix, such as a bad token.
func Run(ctx context.Context, cfg Config) error {
	cfg.Referee.Uptime.SetOnline(false)
	client, err := rest.New(rest.Config{Token: cfg.Token, BaseURL: cfg.APIURL})
	if err != nil {
		return err
	}
	defer client.Close()
	b := &bot{Config: cfg, rest: client, emoji: new(emoji.Set)}
	b.memberships.wake, b.unswept.wake = make(chan struct{}, 1), make(chan struct{}, 1)
	b.working, b.refusing = semaphore.NewWeighted(cmp.Or(cfg.Capacity, defaultCapacity)), semaphore.NewWeighted(maxRefusals)
	b.crowded = cfg.Referee.Uptime.Crowded
	b.queue = admission.NewQueue(workers, cfg.Clock, b.crowded)
	defer b.queue.Close()
	b.handlers = commands.New(cfg.Referee, b.emoji, cfg.Log)
	b.handlers.PrivacyURL, b.handlers.Contact = cfg.PrivacyURL, cfg.Contact
	b.handlers.Install = selfcheck.Install{Version: cfg.Version, LastSnapshot: cfg.LastSnapshot, ShutOut: func(ctx context.Context, channel match.ChannelID) bool {
		return errors.Is(client.SeeChannel(ctx, channel.String()), rest.ErrForbidden)
	}}
	b.boards = &boards.Service{
		Webhooks: client, Channels: client, Games: cfg.Referee.Games, Tournaments: cfg.Referee.Tournaments, Clock: cfg.Clock, Log: cfg.Log,
		WithNames: cfg.Referee.Players.WithNames, Draw: b.handlers.Draw, Profiles: cfg.Referee.Players, OpenDM: client.OpenDM,
	}

	if err = b.introduce(ctx); err == nil {
		err = b.serve(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return nil // an error caused by shutting down is not a failure
	case errors.Is(err, rest.ErrUnauthorized):
		return errors.New("the token was refused by Discord: at https://discord.com/developers/applications open your application, " +
			"choose Bot, press Reset Token, and put the new one in DISCORD_TOKEN")
	}
	return err
}

// serve receives interactions and runs the background work until ctx ends. It then gives the replies in flight up
// to shutdownGrace to finish.
func (b *bot) serve(ctx context.Context) error {
	replyCtx, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()

	monitor := gateway.NewMonitor(b.Clock)
	if b.PublicKey == nil {
		b.Referee.Uptime.WatchLink(monitor.AliveSince)
	} else {
		b.Referee.Servers.BeforePurge = b.listServers
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, background := range []func(context.Context){
		b.trackServers, b.pollServers, b.keepCommands, b.keepEmoji, func(ctx context.Context) { b.Referee.Run(ctx, b.boards) },
	} {
		group.Go(func() error {
			background(ctx)
			return nil
		})
	}
	group.Go(func() error {
		if b.PublicKey != nil {
			return b.serveHTTP(ctx, replyCtx)
		}
		return gateway.Run(ctx, gateway.Config{
			Token: b.Token, REST: b.rest, Log: b.Log, Monitor: monitor,
			Intents: discordgo.IntentGuilds, // needs no approval from Discord, and reports removal from a server
			OnShard: b.Referee.Uptime.SetShard, OnSilence: b.Referee.Uptime.ShardWasSilent, OnMembership: b.heardOfServers,
			OnInteraction: func(i gateway.Interaction) { b.admit(replyCtx, i, func() {}) }, Shed: b.shed,
		})
	})
	err := group.Wait()

	defer b.Clock.AfterFunc(shutdownGrace, abandon).Stop()
	b.replies.Wait()
	b.boards.SaveConfirmations(ctx)
	return err
}
