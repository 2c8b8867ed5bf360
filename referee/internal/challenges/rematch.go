package challenges

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/referee/internal/steps"
)

// lostAfter is how long a reply can take to appear.
const lostAfter = 5 * time.Second

// Rematch challenges the opponent of a finished game to another, and returns the new match. If the
// opponent has asked first, it accepts.
func (s *Service) Rematch(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	act.Message = 0 // the button is on the old game's board
	return steps.Retry(func() (match.Match, error) {
		old, err := s.steps.Match(ctx, id)
		if err != nil {
			return old, err
		}
		terms, err := rematchTerms(old, act.User)
		if err != nil {
			return old, err
		}
		switch asked, err := s.steps.Match(ctx, old.Rematch); {
		case err != nil && !errors.Is(err, match.ErrUnknownGame):
			return old, err
		case asked.LastAct == act.ID:
			return asked, nil
		case asked.Stage == match.Challenged && asked.Invited() == act.User:
			return s.Accept(ctx, act, asked.ID, false)
		case asked.Stage == match.Challenged && asked.Display.Message == 0 && s.steps.Now().Sub(asked.Created) > lostAfter:
			return asked, nil // its card never appeared
		case asked.Stage == match.Challenged:
			return asked, match.ErrRematchAsked
		}
		old.Rematch = act.ID
		return s.challenge(ctx, act, terms, old)
	})
}

// rematchTerms returns the terms on which a player asks for another game: the same, with sides swapped.
func rematchTerms(m match.Match, u match.UserID) (match.Terms, error) {
	side, playing := m.SideOf(u)
	switch {
	case !playing:
		return match.Terms{}, match.ErrNotPlayer
	case m.Stage != match.Finished:
		return match.Terms{}, match.ErrUnfinished
	case m.Has(match.Forgotten):
		return match.Terms{}, match.ErrOpponentGone
	}
	return match.Terms{
		Opponent: m.User(side.Other()), Start: m.Game.Start(), Side: side.Other(),
		Casual: m.Unrated == match.OptedOut, Level: m.Level, Clock: m.Clock,
	}, nil
}
