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
		received: b.Clock.Now(), expected: expected, deferral: make(chan error, 1),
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
	_, err := x.transmit(msg, func(out rest.Message) (string, error) { return x.rest.EditOriginal(ctx, x.ix, out) })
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

	id, err := x.transmit(msg, func(out rest.Message) (string, error) {
		out.Private = kind == commands.Private
		return x.route(ctx, kind, out)
	})
	if err != nil {
		return 0, err
	}
	if x.sent, x.deferred = true, false; kind != commands.Public {
		return 0, nil
	}
	return messageID(id, nil)
}

func (x *exchange) route(ctx context.Context, kind commands.Kind, out rest.Message) (string, error) {
	switch {
	case x.deferred && kind == x.expected:
		return x.rest.EditOriginal(ctx, x.ix, out)
	case x.deferred && x.expected != commands.Update:
		return x.replaceDeferral(ctx, out)
	case x.deferred || x.sent:
		x.extra = true
		return x.rest.FollowUp(ctx, x.ix, out)
	}
	id, err := x.callBack(ctx, kind, out)
	if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Repeated && errors.Is(err, rest.ErrAnswered) {
		return x.rest.EditOriginal(ctx, x.ix, out) // the first attempt arrived, and only its answer was lost
	}
	return id, err
}

func (x *exchange) callBack(ctx context.Context, kind commands.Kind, out rest.Message) (string, error) {
	switch kind {
	case commands.Update:
		return "", x.rest.Update(ctx, x.ix, out)
	case commands.Private:
		return "", x.rest.Reply(ctx, x.ix, out)
	default:
		return x.rest.ReplyTracked(ctx, x.ix, out)
	}
}

// replaceDeferral sends a refusal in private after a public reply was promised. The promise must be filled
// in first, or Discord would fill it with the follow-up, in public.
func (x *exchange) replaceDeferral(ctx context.Context, out rest.Message) (string, error) {
	if _, err := x.rest.EditOriginal(ctx, x.ix, rest.Message{Content: "…"}); err != nil {
		return "", err
	}
	x.extra = true
	id, err := x.rest.FollowUp(ctx, x.ix, out)
	return id, errors.Join(err, x.rest.DeleteOriginal(ctx, x.ix))
}
