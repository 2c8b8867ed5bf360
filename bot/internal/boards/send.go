package boards

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

const (
	// unicodeTime is how long a server gets Unicode boards after the bot's own emoji have failed there.
	unicodeTime = time.Hour
	// removeTime keeps tidying from holding up other work.
	removeTime = 3 * time.Second
)

// place is where the bot sends unasked. Only post, edit and remove call a channel's routes, and they know of no match.
type place struct{ guild, channel string }

// respond answers an interaction, and returns the message's id if it is a new public one.
func (s *Service) respond(ctx context.Context, req Request, kind commands.Kind, msg commands.Message) (match.MessageID, error) {
	sent, err := s.send(req.Guild, msg,
		func(out rest.Message) (rest.Sent, error) { return req.Responder.Send(ctx, kind, out) },
		func(id string, out rest.Message) (rest.Sent, error) {
			if !req.Responder.FollowedUp() {
				id = rest.Original
			}
			return s.Webhooks.EditReply(ctx, req.Interaction, id, out)
		})
	if kind != commands.Public {
		return 0, err
	}
	return messageID(sent, err)
}

// post sends a new message. Discord takes a repeat of the nonce for the same message.
func (s *Service) post(ctx context.Context, at place, nonce string, msg commands.Message) (match.MessageID, error) {
	return messageID(s.send(at.guild, msg,
		func(out rest.Message) (rest.Sent, error) { return s.Channels.Post(ctx, at.channel, nonce, out) },
		func(id string, out rest.Message) (rest.Sent, error) { return s.Channels.Edit(ctx, at.channel, id, out) }))
}

func (s *Service) edit(ctx context.Context, at place, message match.MessageID, msg commands.Message) error {
	return s.replace(at.guild, msg, func(out rest.Message) (sent rest.Sent, err error) {
		err = s.reach(message,
			func(ix rest.Interaction) error {
				sent, err = s.Webhooks.EditReply(ctx, ix, rest.Original, out)
				return err
			},
			func() error { sent, err = s.Channels.Edit(ctx, at.channel, message.String(), out); return err })
		return sent, err
	})
}

func (s *Service) remove(ctx context.Context, at place, message match.MessageID) error {
	defer s.tokens.drop(message)
	ctx, cancel := context.WithTimeout(ctx, removeTime)
	defer cancel()
	return s.reach(message,
		func(ix rest.Interaction) error { return s.Webhooks.DeleteOriginal(ctx, ix) },
		func() error { return s.Channels.Delete(ctx, at.channel, message.String()) })
}

// reach acts on a message by an interaction's token while there is one, and otherwise as the bot.
func (s *Service) reach(message match.MessageID, byToken func(rest.Interaction) error, asBot func() error) error {
	ix, ok := s.tokens.get(message, s.Clock.Now())
	if !ok {
		return asBot()
	}
	err := byToken(ix)
	if isAny(err, rest.ErrTokenDead, rest.ErrMessageGone) {
		s.tokens.drop(message) // Discord bans those who keep using one that gave 404
	}
	if errors.Is(err, rest.ErrTokenDead) {
		return asBot()
	}
	return err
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
