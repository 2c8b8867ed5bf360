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
	// unicodeTime is how long a server gets Unicode boards after the bot's own emoji have failed there.
	unicodeTime = time.Hour
)

// Request is an interaction that is waiting for its reply. Discord accepts exactly one first response, so if no reply
// is ready in time that response is a deferral. A later message then edits the deferral or is sent as a follow-up.
type Request struct {
	ix       rest.Interaction
	guild    string
	pressed  match.MessageID
	received time.Time
	discord  Webhooks
	expected commands.Kind
	language words.Language // of private replies

	timer      clockwork.Timer // sends the deferral; nil once the first message is on its way
	deferral   chan struct{}   // closed once deferErr is set
	deferErr   error
	deferred   bool // a deferral was sent, and no reply has replaced it yet
	sent       bool // a reply has been sent
	followedUp bool // the last message was a follow-up, so rest.Original does not refer to it
}

// Receive starts the timer that defers an interaction if its reply is slow. It also returns the context for the
// handler, which refuses commits once it is too late to reply.
func (s *Service) Receive(ctx context.Context, app string, i *discordgo.Interaction, task commands.Task, made time.Time, deferNow bool) (*Request, context.Context) {
	r := &Request{
		ix: rest.Interaction{App: app, ID: i.ID, Token: i.Token}, guild: cmp.Or(i.GuildID, match.NoServer.String()), received: s.Clock.Now(),
		discord: s.Webhooks, expected: task.Kind, language: task.Language, deferral: make(chan struct{}),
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

// Reply sends a handler's reply. If a board fails to be shown, it is redrawn later from the outbox.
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
		reply.Aside = &commands.Message{Content: req.language.Text("fault.rejected")}
	}
	if reply.Aside != nil && !isAny(err, rest.ErrTooLate, rest.ErrAnswered) {
		_, asideErr := s.respond(ctx, req, commands.Private, *reply.Aside)
		err = errors.Join(err, asideErr)
	}
	return err
}

// postBoard shows a match in a new message, which replaces any older board.
func (s *Service) postBoard(ctx context.Context, req *Request, shown match.Match, msg commands.Message) error {
	posted, err := s.respond(ctx, req, commands.Public, msg)
	if err != nil {
		return s.redrawIfLost(ctx, shown, err)
	}
	if !req.followedUp {
		s.keepToken(req, shown, posted)
	}
	_, err = s.Games.Update(ctx, shown.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Display.Message == posted { // a press on the new board has already recorded it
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

// keepToken remembers the request's token for editing the message later. Once the match is over, it forgets the token
// instead.
func (s *Service) keepToken(req *Request, m match.Match, message match.MessageID) {
	if m.Over() {
		s.tokens.drop(message)
		return
	}
	s.tokens.put(message, req.ix, req.received, tokenLife)
	if m.Place.Away() {
		s.watches.put(m.ID, watchFor(m), req.received, tokenLife)
	}
}

// redrawIfLost marks the board for redrawing if err says that the reply failed, and returns err. It does not when
// another process answered the same interaction, or for a challenge that was never posted. Nor does it once ctx is
// done: the unconfirmed reply then leads to a redraw anyway.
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

// send sends a message by whichever call fits what has been sent so far: a first response, an edit of the deferral, or
// a follow-up.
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

// replace is [Service.send] for an edit. If the emoji need correcting, it makes the same edit again.
func (s *Service) replace(guild string, msg commands.Message, edit func(rest.Message) (rest.Sent, error)) error {
	_, err := s.send(guild, msg, edit, func(_ string, out rest.Message) (rest.Sent, error) { return edit(out) })
	return err
}

// send sends a message by calling call, and falls back to Unicode where the bot's own emoji do not work. If Discord
// refuses them, it calls call again with the Unicode form. If Discord posts their names instead, it calls amend to
// correct the message.
func (s *Service) send(guild string, msg commands.Message, call func(rest.Message) (rest.Sent, error), amend func(id string, out rest.Message) (rest.Sent, error)) (rest.Sent, error) {
	if msg.InUnicode == nil {
		return call(s.wire(msg))
	}
	if _, only := s.unicodeOnly.get(guild, s.Clock.Now()); only {
		return call(s.wire(msg.InUnicode()))
	}
	sent, err := call(s.wire(msg))
	switch {
	case errors.Is(err, rest.ErrRejected):
		if sent, err = call(s.wire(msg.InUnicode())); err != nil {
			return sent, err // the Unicode form failed too, so the bot's emoji were not the cause
		}
	case err == nil && sent.LostEmoji:
		if _, err := amend(sent.ID, s.wire(msg.InUnicode())); err != nil {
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
func (s *Service) wire(msg commands.Message) rest.Message {
	if ids := s.CommandIDs.Load(); ids != nil {
		msg = msg.Tappable(*ids)
	}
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

// messageID returns the id of the message that a call to Discord sent, or the call's error.
func messageID(sent rest.Sent, err error) (id match.MessageID, _ error) {
	if err == nil {
		err = id.Set(sent.ID)
	}
	return id, err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
