package boards

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/awaited"
	"mancalabot/internal/match"
)

const (
	// DeferAfter leaves a second of Discord's three for the deferral to arrive.
	DeferAfter = 2 * time.Second
	// ReplyBy is the age at which Discord no longer takes a callback.
	ReplyBy = 3 * time.Second
	// Past lastCall, only a deferral that has arrived leaves time for a commit and its reply.
	lastCall = 2650 * time.Millisecond
	// deferSlowAfter gives a task that is known to be slow just the time to refuse.
	deferSlowAfter = 300 * time.Millisecond
	// tokenLife stays a minute short of Discord's 15.
	tokenLife = 14 * time.Minute
	// unicodeTime is how long a server gets Unicode boards after the bot's own emoji have failed there.
	unicodeTime = time.Hour
)

// Request is an interaction that awaits its reply. Discord takes exactly one callback, so it is
// deferred if no reply is ready in time, and whatever comes later goes by the route that fits.
type Request struct {
	ix       rest.Interaction
	guild    string
	pressed  match.MessageID
	received time.Time
	discord  Webhooks
	expected commands.Kind

	timer      clockwork.Timer // nil once stopped or waited for
	deferral   chan struct{}   // closed once deferErr is set
	deferErr   error
	deferred   bool // and not yet filled in
	sent       bool
	followedUp bool // the last message is not the token's original
}

// Receive starts the wait for an interaction's reply. It also returns the context for its handler, under
// which no match is committed once the reply would be too late.
func (s *Service) Receive(ctx context.Context, app string, i *discordgo.Interaction, task commands.Task, made time.Time, deferNow bool) (*Request, context.Context) {
	r := &Request{
		ix: rest.Interaction{App: app, ID: i.ID, Token: i.Token}, guild: cmp.Or(i.GuildID, match.NoServer.String()), received: s.Clock.Now(),
		discord: s.Webhooks, expected: task.Kind, deferral: make(chan struct{}),
	}
	if i.Message != nil {
		_ = r.pressed.Set(i.Message.ID) // the handlers refuse a malformed one
	}
	if r.expected == commands.Suggestions { // which cannot be deferred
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
			giveUp(awaited.ErrTooLate) // which also withdraws a commit that waits for the disk
		}
	})
	return r, awaited.With(work, func() bool {
		if s.Clock.Since(made) < lastCall {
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

// Deferral waits for a deferral that is due, and returns how it went.
func (r *Request) Deferral() error {
	<-r.deferral
	return r.deferErr
}

// Reply sends a handler's reply. A board that it fails to show is left to the outbox.
func (s *Service) Reply(ctx context.Context, req *Request, reply commands.Reply) (err error) {
	switch {
	case req.expected == commands.Suggestions:
		return s.Webhooks.Suggest(ctx, req.ix, reply.Choices)
	case reply.Tournament != nil:
		err = s.replyWithCard(ctx, req, reply)
	case reply.Match == nil:
		_, err = s.respond(ctx, req, reply.Kind, reply.Message)
	case reply.Kind == commands.Update:
		err = s.updateBoard(ctx, req, *reply.Match, reply.Message)
	default:
		err = s.postBoard(ctx, req, *reply.Match, reply.Message)
	}
	if errors.Is(err, rest.ErrRejected) && reply.Aside == nil {
		reply.Aside = &commands.Message{Content: "Discord refused my reply, perhaps because of this server's AutoMod rules. Any move you made is saved."}
	}
	if reply.Aside != nil && !isAny(err, rest.ErrTooLate, rest.ErrAnswered) {
		_, asideErr := s.respond(ctx, req, commands.Private, *reply.Aside)
		err = errors.Join(err, asideErr)
	}
	return err
}

// postBoard shows a match in a new message, which takes over from any older one.
func (s *Service) postBoard(ctx context.Context, req *Request, shown match.Match, msg commands.Message) error {
	posted, err := s.respond(ctx, req, commands.Public, msg)
	if err != nil {
		return s.redrawIfLost(ctx, shown, err)
	}
	if !req.followedUp {
		s.keepToken(req, shown, posted)
	}
	_, err = s.Games.Update(ctx, shown.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Display.Message == posted { // a click on it came first
			return m, match.ErrNoChange
		}
		m = m.Outbox().ShownIn(posted)
		if m.Display.Edition != shown.Display.Edition {
			return m.Stale(), nil
		}
		return m.Outbox().Shown(shown.Display.Edition), nil
	})
	return err
}

// updateBoard shows a match on the message that was pressed.
func (s *Service) updateBoard(ctx context.Context, req *Request, m match.Match, msg commands.Message) error {
	err := s.inOrder(ctx, m, req.pressed, msg, func(msg commands.Message) error {
		if req.sent {
			return s.replace(req.guild, msg, func(out rest.Message) (rest.Sent, error) {
				return s.Webhooks.EditReply(ctx, req.ix, rest.Original, out)
			})
		}
		_, err := s.respond(ctx, req, commands.Update, msg)
		if err == nil {
			s.keepToken(req, m, req.pressed)
		}
		return err
	})
	return s.redrawIfLost(ctx, m, err)
}

// keepToken holds on to the token for a message that shows m, for as long as that may need another edit.
func (s *Service) keepToken(req *Request, m match.Match, message match.MessageID) {
	if m.Over() {
		s.tokens.drop(message)
		return
	}
	s.tokens.put(message, req.ix, req.received, tokenLife)
	if m.Place.Away() {
		s.lookouts.put(m.ID, lookoutFor(m), req.received, tokenLife)
	}
}

// redrawIfLost leaves the board to the outbox if the reply that showed it failed, unless that is because
// another copy of the same interaction has shown it. Once time is up, the outbox sees to it unasked.
func (s *Service) redrawIfLost(ctx context.Context, m match.Match, err error) error {
	if err == nil || ctx.Err() != nil || errors.Is(err, rest.ErrAnswered) || m.Display.Message == 0 && m.Stage != match.Playing {
		return err
	}
	_, markErr := s.Games.Update(ctx, m.ID, func(m match.Match, _ time.Time) (match.Match, error) { return m.Stale(), nil })
	return errors.Join(err, markErr)
}

// respond answers an interaction, and returns the message's id if it is a new public one.
func (s *Service) respond(ctx context.Context, req *Request, kind commands.Kind, msg commands.Message) (match.MessageID, error) {
	sent, err := s.send(req.guild, msg,
		func(out rest.Message) (rest.Sent, error) { return req.send(ctx, kind, out) },
		func(id string, out rest.Message) (rest.Sent, error) {
			if !req.followedUp {
				id = rest.Original
			}
			return s.Webhooks.EditReply(ctx, req.ix, id, out)
		})
	if kind != commands.Public {
		return 0, err
	}
	return messageID(sent, err)
}

func (r *Request) send(ctx context.Context, kind commands.Kind, out rest.Message) (sent rest.Sent, err error) {
	if r.timer != nil && !r.timer.Stop() {
		err := r.Deferral()
		r.deferred = err == nil || errors.Is(err, rest.ErrAnswered)
	}
	r.timer, out.Private = nil, kind == commands.Private

	switch {
	case r.deferred && kind == r.expected:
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

// replaceDeferral sends a refusal in private after a public reply was promised. The promise must be filled
// in first, or Discord would fill it with the follow-up, in public.
func (r *Request) replaceDeferral(ctx context.Context, out rest.Message) (rest.Sent, error) {
	if _, err := r.discord.EditReply(ctx, r.ix, rest.Original, rest.Message{Content: "…"}); err != nil {
		return rest.Sent{}, err
	}
	r.followedUp = true
	sent, err := r.discord.FollowUp(ctx, r.ix, out)
	return sent, errors.Join(err, r.discord.DeleteOriginal(ctx, r.ix))
}

// replace is send for an edit, which is amended by making it again.
func (s *Service) replace(guild string, msg commands.Message, edit func(rest.Message) (rest.Sent, error)) error {
	_, err := s.send(guild, msg, edit, func(_ string, out rest.Message) (rest.Sent, error) { return edit(out) })
	return err
}

// send hands a message to call. If Discord refuses the bot's own emoji, the Unicode form is sent in its
// place; if it rewrites them, that form goes to amend.
func (s *Service) send(guild string, msg commands.Message, call func(rest.Message) (rest.Sent, error), amend func(id string, out rest.Message) (rest.Sent, error)) (rest.Sent, error) {
	if msg.InUnicode == nil {
		return call(wire(msg))
	}
	if _, only := s.unicodeOnly.get(guild, s.Clock.Now()); only {
		return call(wire(msg.InUnicode()))
	}
	sent, err := call(wire(msg))
	switch {
	case errors.Is(err, rest.ErrRejected):
		if sent, err = call(wire(msg.InUnicode())); err != nil {
			return sent, err // so the emoji were not the cause
		}
	case err == nil && sent.LostEmoji:
		if _, err := amend(sent.ID, wire(msg.InUnicode())); err != nil {
			s.Log.Warn("a board shows the names of its emoji until it next changes", "err", err)
		}
	default:
		return sent, err
	}
	s.unicodeOnly.put(guild, struct{}{}, s.Clock.Now(), unicodeTime)
	s.Log.Warn("Discord would not show the bot's own emoji; boards in that server use Unicode for an hour", "server", guild)
	return sent, nil
}

// wire turns a message into what Discord is sent.
func wire(msg commands.Message) rest.Message {
	out := rest.Message{Content: msg.Content, Embeds: msg.Embeds, Buttons: msg.Rows}
	for _, f := range msg.Files {
		out.Files = append(out.Files, rest.File(f))
	}
	for _, u := range []match.UserID{msg.Ping, msg.PingToo} {
		if u != 0 {
			out.Ping = append(out.Ping, u.String())
		}
	}
	return out
}

// messageID reads the id that a call to Discord returned.
func messageID(sent rest.Sent, err error) (id match.MessageID, _ error) {
	if err == nil {
		err = id.Set(sent.ID)
	}
	return id, err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
