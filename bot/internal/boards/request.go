package boards

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/awaited"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

const (
	// DeferAfter is how old an interaction may get before the bot defers it, which tells Discord that the reply will
	// come later. Discord allows three seconds, so that leaves one for the deferral to arrive.
	DeferAfter = 2 * time.Second
	// ReplyBy is the age of an interaction after which Discord accepts neither a first reply nor a deferral.
	ReplyBy = 3 * time.Second
	// commitBy is the age of an interaction after which there is no time left to commit and then reply. From then on,
	// its handler may commit only if the interaction was deferred successfully.
	commitBy = 2650 * time.Millisecond
	// deferSlowAfter replaces DeferAfter for a task that is known to be slow. It is just long enough for a refusal to
	// be the first reply.
	deferSlowAfter = 300 * time.Millisecond
	// tokenLife is how long the bot uses an interaction's token. Discord allows 15 minutes.
	tokenLife = 14 * time.Minute
)

// Request is an interaction that is waiting for its reply. Discord accepts exactly one first response, so if no reply
// is ready in time that response is a deferral. A later message then edits the deferral or is sent as a follow-up.
type Request struct {
	ix             rest.Interaction
	guild, channel string
	pressed        match.MessageID
	received       time.Time
	discord        Webhooks
	expected       commands.Kind
	text           func(context.Context, words.Key) string // in the user's language

	timer      clockwork.Timer // sends the deferral; nil once the first message is on its way
	deferral   chan struct{}   // closed once deferErr is set
	deferErr   error
	deferred   bool // a deferral was sent, and no reply has replaced it yet
	sent       bool // a reply has been sent
	hidden     bool // Discord made a public reply private
	followedUp bool // the last message was a follow-up, so rest.Original does not refer to it
}

// Receive starts the timer that defers an interaction if its reply is slow. It also returns the context for the
// handler, which refuses commits once it is too late to reply.
func (s *Service) Receive(ctx context.Context, app string, i *discordgo.Interaction, task commands.Task, made time.Time, deferNow bool) (*Request, context.Context) {
	r := &Request{
		ix: rest.Interaction{App: app, ID: i.ID, Token: i.Token}, guild: cmp.Or(i.GuildID, match.NoServer.String()), channel: i.ChannelID, received: s.Clock.Now(),
		discord: s.Webhooks, expected: task.Kind, text: task.Text, deferral: make(chan struct{}),
	}
	if i.Message != nil {
		_ = r.pressed.Set(i.Message.ID) // the handlers refuse a malformed id
	}
	if r.expected == commands.Suggestions { // Discord does not allow autocomplete to be deferred
		return r, ctx
	}
	wait := max(0, DeferAfter-r.received.Sub(made))
	if deferNow {
		wait = 0
	} else if task.Slow {
		wait = min(wait, deferSlowAfter)
	}
	work, giveUp := context.WithCancelCause(ctx)
	r.timer = s.Clock.AfterFunc(wait, func() {
		defer close(r.deferral)
		if r.expected == commands.Update {
			r.deferErr = r.discord.DeferUpdate(ctx, r.ix)
		} else {
			r.deferErr = r.discord.DeferReply(ctx, r.ix, r.expected == commands.Private)
		}
		if errors.Is(r.deferErr, rest.ErrTooLate) {
			giveUp(awaited.ErrTooLate) // this also cancels a commit that is still queued
		}
	})
	return r, awaited.With(work, func() bool {
		if s.Clock.Since(made) < commitBy {
			return true
		}
		select {
		case <-r.deferral:
			return r.deferErr == nil || errors.Is(r.deferErr, rest.ErrAnswered)
		case <-work.Done():
			return false
		}
	})
}

// Deferral waits until the deferral has been sent, and returns its error. It blocks for ever if a reply was sent
// first.
func (r *Request) Deferral() error {
	<-r.deferral
	return r.deferErr
}

// send sends a message by whichever call fits what has been sent so far: a first response, an edit of the deferral, or
// a follow-up.
func (r *Request) send(ctx context.Context, kind commands.Kind, out rest.Message) (sent rest.Sent, err error) {
	if r.timer != nil && !r.timer.Stop() {
		err := r.Deferral()
		r.deferred = err == nil || errors.Is(err, rest.ErrAnswered)
	}
	r.timer, out.Private = nil, kind == commands.Private

	switch {
	case r.deferred && kind == r.expected || kind == commands.Replace:
		sent, err = r.discord.EditReply(ctx, r.ix, rest.Original, out)
	case r.deferred && r.expected != commands.Update:
		sent, err = r.replaceDeferral(ctx, out)
	case r.deferred || r.sent:
		r.followedUp = true
		sent, err = r.discord.FollowUp(ctx, r.ix, out)
	default:
		sent, err = r.callBack(ctx, kind, out)
	}
	if err == nil {
		r.sent, r.deferred = true, false
	}
	return sent, err
}

// callBack sends the interaction's first response.
func (r *Request) callBack(ctx context.Context, kind commands.Kind, out rest.Message) (rest.Sent, error) {
	call := r.discord.Reply
	if kind == commands.Update {
		call = r.discord.Update
	}
	sent, err := call(ctx, r.ix, out)
	if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Repeated && errors.Is(err, rest.ErrAnswered) {
		return r.discord.EditReply(ctx, r.ix, rest.Original, out) // the first attempt arrived, and only its answer was lost
	}
	return sent, err
}

// replaceDeferral sends a private message, such as a refusal, after a public deferral. It fills in the deferral first
// and deletes it afterwards. Otherwise Discord would put the follow-up into the deferral, where everyone could read
// it.
func (r *Request) replaceDeferral(ctx context.Context, out rest.Message) (rest.Sent, error) {
	if _, err := r.discord.EditReply(ctx, r.ix, rest.Original, rest.Message{Content: "…"}); err != nil {
		return rest.Sent{}, err
	}
	r.followedUp = true
	sent, err := r.discord.FollowUp(ctx, r.ix, out)
	return sent, errors.Join(err, r.discord.DeleteOriginal(ctx, r.ix))
}
