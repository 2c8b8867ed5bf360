package boards

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// removeTime limits a deletion, so that tidying up does not hold back other work.
const removeTime = 3 * time.Second

// destination is a channel that the bot writes to without being asked. Only post, edit and remove call Discord's
// channel routes, so they alone must check that the bot may.
type destination struct {
	guild, channel string
	away           bool // the channel is outside the bot's servers, so only an interaction's token works there
}

// post sends a new message. If Discord has just seen the same nonce, it returns the earlier message and posts no
// second one.
func (s *Service) post(ctx context.Context, to destination, nonce string, msg commands.Message) (match.MessageID, error) {
	if to.away {
		return 0, errNoChannel
	}
	return messageID(s.send(to.guild, msg,
		func(out rest.Message) (rest.Sent, error) { return s.Channels.Post(ctx, to.channel, nonce, out) },
		func(id string, out rest.Message) (rest.Sent, error) { return s.Channels.Edit(ctx, to.channel, id, out) }))
}

// edit replaces what a message shows.
func (s *Service) edit(ctx context.Context, to destination, message match.MessageID, msg commands.Message) error {
	return s.replace(to.guild, msg, func(out rest.Message) (rest.Sent, error) {
		return s.byTokenOrAsBot(to, message,
			func(ix rest.Interaction) (rest.Sent, error) { return s.Webhooks.EditReply(ctx, ix, rest.Original, out) },
			func() (rest.Sent, error) { return s.Channels.Edit(ctx, to.channel, message.String(), out) })
	})
}

// remove deletes a message, and forgets its token.
func (s *Service) remove(ctx context.Context, to destination, message match.MessageID) error {
	defer s.tokens.drop(message)
	ctx, cancel := context.WithTimeout(ctx, removeTime)
	defer cancel()
	_, err := s.byTokenOrAsBot(to, message,
		func(ix rest.Interaction) (rest.Sent, error) { return rest.Sent{}, s.Webhooks.DeleteOriginal(ctx, ix) },
		func() (rest.Sent, error) { return rest.Sent{}, s.Channels.Delete(ctx, to.channel, message.String()) })
	return err
}

// byTokenOrAsBot changes a message with the token of an interaction on it, which needs no permission.
// If this process holds no such token, or the token has expired, it calls asBot.
func (s *Service) byTokenOrAsBot(to destination, message match.MessageID, byToken func(rest.Interaction) (rest.Sent, error), asBot func() (rest.Sent, error)) (rest.Sent, error) {
	if ix, ok := s.tokens.get(message, s.Clock.Now()); ok {
		sent, err := byToken(ix)
		if isAny(err, rest.ErrTokenDead, rest.ErrMessageGone) {
			s.tokens.drop(message) // Discord bans a bot that keeps using a token after a 404
		}
		if !errors.Is(err, rest.ErrTokenDead) {
			return sent, err
		}
	}
	if to.away {
		return rest.Sent{}, errNoChannel
	}
	return asBot()
}
