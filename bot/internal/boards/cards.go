package boards

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
)

// Tournaments reads and steps stored tournaments.
type Tournaments interface {
	Update(context.Context, match.ID, tournament.Step) (tournament.Tournament, error)
	WithPlayers(context.Context, tournament.Tournament) tournament.Tournament
}

// replyWithCard shows a tournament by a reply. If that fails, the card falls due.
func (s *Service) replyWithCard(ctx context.Context, req *Request, reply commands.Reply) error {
	card, err := s.respond(ctx, req, reply.Kind, reply.Message)
	if err != nil {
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

// DeliverCard does what a tournament owes its channel, under a claim as [Service.Deliver] does.
func (s *Service) DeliverCard(ctx context.Context, id match.ID) error {
	var claimed bool
	t, err := s.Tournaments.Update(ctx, id, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		t, err := t.Claim(now)
		claimed = err == nil
		return t, err
	})
	if err != nil || !claimed {
		return err
	}
	done := s.deliverCard(ctx, s.Tournaments.WithPlayers(ctx, t))

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryTime)
	defer cancel()
	_, err = s.Tournaments.Update(ctx, id, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return t.Delivered(done, now), nil
	})
	return err
}

func (s *Service) deliverCard(ctx context.Context, t tournament.Tournament) (done tournament.Delivery) {
	ctx, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	// A lost permission is waited out too, since no click will come to repair a table.
	settled := func(what string, err error) bool {
		if err == nil || permanent(err) && !errors.Is(err, rest.ErrForbidden) || t.Card.Tries >= match.MaxTries {
			return true
		}
		s.Log.Warn("a delivery failed", "what", what, "tournament", t.ID, "try", t.Card.Tries, "err", err)
		done.Failed = true
		return false
	}
	at := place{guild: t.Guild.String(), channel: t.Channel.String()}
	if t.Card.Redraw {
		if card, err := s.redrawCard(ctx, at, t); settled("card", err) {
			done.Drawn, done.Message = t.Card.Edition, max(card, t.Card.Message)
		}
	}
	if t.Card.Announce {
		_, err := s.post(ctx, at, fmt.Sprint("end ", t.ID), commands.Announcement(t))
		done.Announced = settled("announce", err)
	}
	return done
}

// redrawCard edits the card, or posts a new one if a live tournament's can no longer be edited.
func (s *Service) redrawCard(ctx context.Context, at place, t tournament.Tournament) (posted match.MessageID, err error) {
	msg := commands.TournamentCard(t)
	if err = rest.ErrMessageGone; t.Card.Message != 0 {
		err = s.edit(ctx, at, t.Card.Message, msg)
	}
	if !t.Live() || !uneditable(err) {
		return 0, err
	}
	if posted, err = s.post(ctx, at, fmt.Sprint("card ", t.ID, " ", t.Card.Message), msg); err == nil && t.Card.Tries > 1 {
		err = s.edit(ctx, at, posted, msg) // the nonce may have found an earlier try's
	}
	return posted, err
}
