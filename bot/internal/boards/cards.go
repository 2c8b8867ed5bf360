package boards

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
)

// Tournaments reads and updates stored tournaments.
type Tournaments interface {
	Update(context.Context, match.ID, tournament.Step) (tournament.Tournament, error)
	WithPlayers(context.Context, tournament.Tournament) tournament.Tournament
}

// replyWithCard shows a tournament in the reply to an interaction. If that fails, the card is redrawn later from the
// outbox.
func (s *Service) replyWithCard(ctx context.Context, req *Request, reply commands.Reply) error {
	card, err := s.respond(ctx, req, reply.Kind, reply.Message)
	if err != nil || req.hidden {
		return err
	}
	if reply.Kind == commands.Update {
		card = req.pressed
	}
	if !req.followedUp {
		s.tokens.put(card, req.ix, req.received, tokenLife)
	}
	_, err = s.Tournaments.Update(ctx, reply.Tournament.ID, func(t tournament.Tournament, _ time.Time) (tournament.Tournament, error) {
		return t.Shown(card, reply.Tournament.Card.Edition), nil
	})
	return err
}

// DeliverCard does what is due in a tournament's outbox: it redraws the card, and announces the end.
func (s *Service) DeliverCard(ctx context.Context, id match.ID) error {
	return deliver(ctx, id, s.Tournaments.Update, tournament.Tournament.Claim, s.sendForTournament)
}

// sendForTournament makes the calls to Discord for a claimed tournament, and returns the step that records how they went.
func (s *Service) sendForTournament(ctx context.Context, t tournament.Tournament) tournament.Step {
	t = s.Tournaments.WithPlayers(ctx, t)
	to := destination{guild: t.Guild.String(), channel: t.Channel.String()}
	try := attempt{log: s.Log, record: slog.Any("tournament", t.ID), retry: t.Card.Retry, policy: retryForbidden}
	var done tournament.Delivery
	if t.Card.Redraw {
		if card, err := s.redrawCard(ctx, to, t); try.final("card", err) {
			done.Drawn, done.Message = t.Card.Edition, max(card, t.Card.Message)
		}
	}
	if t.Card.Announce {
		_, err := s.post(ctx, to, fmt.Sprint("end ", t.ID), commands.Announcement(t))
		done.Announced = try.final("announce", err)
	}
	done.Failed = try.failed
	return func(latest tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return latest.Delivered(done, now), nil
	}
}

// redrawCard edits the card, or posts a new one if a live tournament's can no longer be edited.
func (s *Service) redrawCard(ctx context.Context, to destination, t tournament.Tournament) (posted match.MessageID, err error) {
	msg := commands.TournamentCard(t)
	if t.Card.Message != 0 {
		err = s.edit(ctx, to, t.Card.Message, msg)
	} else {
		err = rest.ErrMessageGone
	}
	if !t.Live() || !uneditable(err) {
		return 0, err
	}
	posted, err = s.post(ctx, to, fmt.Sprint("card ", t.ID, " ", t.Card.Message), msg)
	if err == nil && t.Card.Tries > 1 {
		// Discord may have answered the nonce with the message from an earlier try, which is out of date.
		err = s.edit(ctx, to, posted, msg)
	}
	return posted, err
}
