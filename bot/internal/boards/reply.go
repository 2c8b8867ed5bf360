package boards

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// Reply sends a handler's reply. If a board fails to be shown, it is redrawn later from the outbox.
func (s *Service) Reply(ctx context.Context, req *Request, reply commands.Reply) (err error) {
	switch {
	case req.expected == commands.Suggestions:
		return s.Webhooks.Suggest(ctx, req.ix, reply.Choices)
	case reply.Check != nil:
		err = s.check(ctx, req, reply)
	case reply.Tournament != nil:
		err = s.replyWithCard(ctx, req, reply)
	case reply.Match == nil:
		_, err = s.respond(ctx, req, reply.Kind, reply.Message)
	case reply.Kind == commands.Update:
		err = s.updateBoard(ctx, req, *reply.Match, reply.Message)
	default:
		err = s.postBoard(ctx, req, reply)
	}
	asideKind, waiting := commands.Private, req.deferred && req.expected != commands.Update
	if reply.Kind == commands.Replace {
		asideKind, waiting = commands.Replace, true
	}
	switch {
	case err == nil && req.hidden && reply.IfHidden != nil:
		err = s.replaceHidden(ctx, req, reply)
	case isAny(err, rest.ErrRejected, rest.ErrFiltered):
		reply.Aside = &commands.Message{Content: req.text(ctx, "fault.rejected")}
	case err == nil || reply.Aside != nil:
	case waiting && !isAny(err, rest.ErrTokenDead, rest.ErrMessageGone): // or the reply would say "thinking" or "working" for ever
		reply.Aside = &commands.Message{Content: req.text(ctx, "fault.not_sent")}
	}
	if reply.Aside != nil && !isAny(err, rest.ErrTooLate, rest.ErrAnswered) {
		_, asideErr := s.respond(ctx, req, asideKind, *reply.Aside)
		err = errors.Join(err, asideErr)
	}
	return err
}

// replaceHidden rewrites a card or board that Discord has shown only to the user who asked.
func (s *Service) replaceHidden(ctx context.Context, req *Request, reply commands.Reply) error {
	msg, err := reply.IfHidden(ctx)
	return errors.Join(err, s.editReply(ctx, req, msg))
}

// editReply replaces what the interaction's first response shows.
func (s *Service) editReply(ctx context.Context, req *Request, msg commands.Message) error {
	return s.replace(req.guild, msg, func(out rest.Message) (rest.Sent, error) {
		return s.Webhooks.EditReply(ctx, req.ix, rest.Original, out)
	})
}

// postBoard shows a match in a new message, which replaces any older board.
func (s *Service) postBoard(ctx context.Context, req *Request, reply commands.Reply) error {
	shown := *reply.Match
	posted, err := s.respond(ctx, req, commands.Public, reply.Message)
	if err != nil || req.hidden && reply.IfHidden != nil {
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
			return s.editReply(ctx, req, msg)
		}
		_, err := s.respond(ctx, req, commands.Update, msg)
		if err == nil {
			s.keepToken(req, m, req.pressed)
		}
		return err
	})
	if uneditable(err) && !req.sent && !req.deferred && m.Display.Muted && m.Stage == match.Playing {
		// The bot may not post another board by itself, so deleting this one would keep the move from being shown.
		return s.postBoard(ctx, req, commands.Reply{Match: &m, Message: msg})
	}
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
	req.hidden = sent.Private
	return messageID(sent, err)
}
