package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

const (
	// deferAfter leaves a second of Discord's three for the deferral to arrive.
	deferAfter = 2 * time.Second
	// deferSlowAfter gives a task that is known to be slow just the time to refuse.
	deferSlowAfter = 300 * time.Millisecond
)

// exchange is the bot's side of one interaction. Discord takes exactly one callback, so the exchange
// defers if no reply is ready in time, and sends whatever comes later by the route that fits.
type exchange struct {
	*bot
	ix       rest.Interaction
	guild    string
	received time.Time
	expected commands.Kind
	pressed  match.MessageID

	timer    clockwork.Timer // nil once stopped or waited for
	deferral chan error
	deferred bool // and not yet filled in
	sent     bool
	extra    bool // the last message went as a follow-up
}

func (b *bot) newExchange(ctx context.Context, i *discordgo.Interaction, task commands.Task) *exchange {
	expected, wait := task.Kind, deferAfter
	if task.Slow {
		wait = deferSlowAfter
	}
	x := &exchange{
		bot: b, ix: rest.Interaction{App: b.app, ID: i.ID, Token: i.Token},
		guild: i.GuildID, received: b.Clock.Now(), expected: expected, deferral: make(chan error, 1),
	}
	if i.Message != nil {
		_ = x.pressed.Set(i.Message.ID) // the handlers refuse a malformed one
	}
	if expected == commands.Suggestions { // which cannot be deferred
		return x
	}
	x.timer = b.Clock.AfterFunc(wait, func() {
		if expected == commands.Update {
			x.deferral <- x.rest.DeferUpdate(ctx, x.ix)
		} else {
			x.deferral <- x.rest.DeferReply(ctx, x.ix, expected == commands.Private)
		}
	})
	return x
}

func (x *exchange) token() token { return token{x.ix, x.received} }

// editOriginal replaces the message that the exchange has sent or updated.
func (x *exchange) editOriginal(ctx context.Context, msg commands.Message) error {
	edit := func(out rest.Message) (rest.Sent, error) { return x.rest.EditReply(ctx, x.ix, rest.Original, out) }
	_, err := x.transmit(x.guild, msg, edit, func(_ string, out rest.Message) (rest.Sent, error) { return edit(out) })
	return err
}

// answered reports whether a message has been sent.
func (x *exchange) answered() bool { return x.sent }

// ownsOriginal reports whether the last message sent is the one that the token can edit.
func (x *exchange) ownsOriginal() bool { return !x.extra }

// send delivers a message, and returns its id if it is a new public one.
func (x *exchange) send(ctx context.Context, kind commands.Kind, msg commands.Message) (match.MessageID, error) {
	if x.timer != nil && !x.timer.Stop() {
		err := <-x.deferral
		x.deferred = err == nil || errors.Is(err, rest.ErrAnswered)
	}
	x.timer = nil

	sent, err := x.transmit(x.guild, msg, func(out rest.Message) (rest.Sent, error) {
		out.Private = kind == commands.Private
		return x.route(ctx, kind, out)
	}, func(id string, out rest.Message) (rest.Sent, error) {
		if x.ownsOriginal() {
			id = rest.Original
		}
		return x.rest.EditReply(ctx, x.ix, id, out)
	})
	if err != nil {
		return 0, err
	}
	if x.sent, x.deferred = true, false; kind != commands.Public {
		return 0, nil
	}
	return messageID(sent, nil)
}

func (x *exchange) route(ctx context.Context, kind commands.Kind, out rest.Message) (rest.Sent, error) {
	switch {
	case x.deferred && kind == x.expected:
		return x.rest.EditReply(ctx, x.ix, rest.Original, out)
	case x.deferred && x.expected != commands.Update:
		return x.replaceDeferral(ctx, out)
	case x.deferred || x.sent:
		x.extra = true
		return x.rest.FollowUp(ctx, x.ix, out)
	}
	callBack := x.rest.Reply
	if kind == commands.Update {
		callBack = x.rest.Update
	}
	sent, err := callBack(ctx, x.ix, out)
	if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Repeated && errors.Is(err, rest.ErrAnswered) {
		return x.rest.EditReply(ctx, x.ix, rest.Original, out) // the first attempt arrived, and only its answer was lost
	}
	return sent, err
}

// replaceDeferral sends a refusal in private after a public reply was promised. The promise must be filled
// in first, or Discord would fill it with the follow-up, in public.
func (x *exchange) replaceDeferral(ctx context.Context, out rest.Message) (rest.Sent, error) {
	if _, err := x.rest.EditReply(ctx, x.ix, rest.Original, rest.Message{Content: "…"}); err != nil {
		return rest.Sent{}, err
	}
	x.extra = true
	sent, err := x.rest.FollowUp(ctx, x.ix, out)
	return sent, errors.Join(err, x.rest.DeleteOriginal(ctx, x.ix))
}
