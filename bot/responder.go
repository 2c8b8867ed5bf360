package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

const (
	// deferAfter leaves a second of Discord's three for the deferral to arrive.
	deferAfter = 2 * time.Second
	// deferSlowAfter gives a task that is known to be slow just the time to refuse.
	deferSlowAfter = 300 * time.Millisecond
)

// callbacks are the calls that answer an interaction.
type callbacks interface {
	boards.Webhooks
	Reply(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	Update(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	FollowUp(context.Context, rest.Interaction, rest.Message) (rest.Sent, error)
	DeferReply(ctx context.Context, ix rest.Interaction, private bool) error
	DeferUpdate(context.Context, rest.Interaction) error
	Suggest(context.Context, rest.Interaction, []*discordgo.ApplicationCommandOptionChoice) error
}

// responder answers one interaction. Discord takes exactly one callback, so the responder
// defers if no reply is ready in time, and sends whatever comes later by the route that fits.
type responder struct {
	boards.Request
	discord  callbacks
	expected commands.Kind

	timer      clockwork.Timer // nil once stopped or waited for
	deferral   chan error
	deferred   bool // and not yet filled in
	sent       bool
	followedUp bool
}

func (b *bot) newResponder(ctx context.Context, i *discordgo.Interaction, task commands.Task) *responder {
	r := &responder{discord: b.callbacks, expected: task.Kind, deferral: make(chan error, 1)}
	r.Request = boards.Request{
		Interaction: rest.Interaction{App: b.app, ID: i.ID, Token: i.Token},
		Responder:   r, Guild: i.GuildID, Received: b.Clock.Now(),
	}
	if i.Message != nil {
		_ = r.Pressed.Set(i.Message.ID) // the handlers refuse a malformed one
	}
	if r.expected == commands.Suggestions { // which cannot be deferred
		return r
	}
	wait := deferAfter
	if task.Slow {
		wait = deferSlowAfter
	}
	r.timer = b.Clock.AfterFunc(wait, func() {
		if r.expected == commands.Update {
			r.deferral <- r.discord.DeferUpdate(ctx, r.Interaction)
		} else {
			r.deferral <- r.discord.DeferReply(ctx, r.Interaction, r.expected == commands.Private)
		}
	})
	return r
}

func (r *responder) FollowedUp() bool { return r.followedUp }

func (r *responder) Send(ctx context.Context, kind commands.Kind, out rest.Message) (sent rest.Sent, err error) {
	if r.timer != nil && !r.timer.Stop() {
		err := <-r.deferral
		r.deferred = err == nil || errors.Is(err, rest.ErrAnswered)
	}
	r.timer, out.Private = nil, kind == commands.Private

	switch {
	case r.deferred && kind == r.expected:
		sent, err = r.discord.EditReply(ctx, r.Interaction, rest.Original, out)
	case r.deferred && r.expected != commands.Update:
		sent, err = r.replaceDeferral(ctx, out)
	case r.deferred || r.sent:
		r.followedUp = true
		sent, err = r.discord.FollowUp(ctx, r.Interaction, out)
	default:
		sent, err = r.callBack(ctx, kind, out)
	}
	if err == nil {
		r.sent, r.deferred = true, false
	}
	return sent, err
}

func (r *responder) callBack(ctx context.Context, kind commands.Kind, out rest.Message) (rest.Sent, error) {
	call := r.discord.Reply
	if kind == commands.Update {
		call = r.discord.Update
	}
	sent, err := call(ctx, r.Interaction, out)
	if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Repeated && errors.Is(err, rest.ErrAnswered) {
		return r.discord.EditReply(ctx, r.Interaction, rest.Original, out) // the first attempt arrived, and only its answer was lost
	}
	return sent, err
}

// replaceDeferral sends a refusal in private after a public reply was promised. The promise must be filled
// in first, or Discord would fill it with the follow-up, in public.
func (r *responder) replaceDeferral(ctx context.Context, out rest.Message) (rest.Sent, error) {
	if _, err := r.discord.EditReply(ctx, r.Interaction, rest.Original, rest.Message{Content: "…"}); err != nil {
		return rest.Sent{}, err
	}
	r.followedUp = true
	sent, err := r.discord.FollowUp(ctx, r.Interaction, out)
	return sent, errors.Join(err, r.discord.DeleteOriginal(ctx, r.Interaction))
}
