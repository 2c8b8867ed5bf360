package boards

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// tokenLife stays a minute short of Discord's 15.
const tokenLife = 14 * time.Minute

// Responder sends the messages that answer one interaction.
type Responder interface {
	Send(context.Context, commands.Kind, rest.Message) (rest.Sent, error)
	// FollowedUp reports whether the last message went as a follow-up, and so is not the token's original.
	FollowedUp() bool
}

// Request is an interaction that awaits its reply.
type Request struct {
	Interaction rest.Interaction
	Responder   Responder
	Guild       string
	Pressed     match.MessageID
	Received    time.Time
}

// Reply sends a handler's reply. A board that it fails to show is left to the outbox.
func (s *Service) Reply(ctx context.Context, req Request, reply commands.Reply) (err error) {
	switch {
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
func (s *Service) postBoard(ctx context.Context, req Request, shown match.Match, msg commands.Message) error {
	posted, err := s.respond(ctx, req, commands.Public, msg)
	if err != nil {
		return s.redrawIfLost(ctx, shown, err)
	}
	if !req.Responder.FollowedUp() {
		s.keepToken(req, shown, posted)
	}
	_, err = s.Games.Update(ctx, shown.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Display.Message == posted { // a click on it came first
			return m, match.ErrNoChange
		}
		if m = m.Outbox().ShownIn(posted); m.Display.Edition != shown.Display.Edition {
			return m.Stale(), nil
		}
		return m.Outbox().Shown(shown.Display.Edition), nil
	})
	return err
}

// updateBoard shows a match on the message that was pressed.
func (s *Service) updateBoard(ctx context.Context, req Request, m match.Match, msg commands.Message) error {
	answered := false
	err := s.inOrder(ctx, m, req.Pressed, msg, func(msg commands.Message) error {
		if answered {
			return s.replace(req.Guild, msg, func(out rest.Message) (rest.Sent, error) {
				return s.Webhooks.EditReply(ctx, req.Interaction, rest.Original, out)
			})
		}
		_, err := s.respond(ctx, req, commands.Update, msg)
		if answered = err == nil; answered {
			s.keepToken(req, m, req.Pressed)
		}
		return err
	})
	return s.redrawIfLost(ctx, m, err)
}

// keepToken holds on to the token for a message that shows m, for as long as that may need another edit.
func (s *Service) keepToken(req Request, m match.Match, message match.MessageID) {
	if m.Over() {
		s.tokens.drop(message)
	} else {
		s.tokens.put(message, req.Interaction, req.Received, tokenLife)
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
