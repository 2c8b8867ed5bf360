// Package games owns finding a match and taking a step in it.
package games

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/referee/internal/steps"
)

// Service reads matches and steps them. With a refusal it returns the match that the refusal is about, if there is one.
type Service struct {
	stepper
	steps *steps.Runner
}

// stepper is as much of the runner as the layers above may use.
type stepper interface {
	Act(context.Context, match.Act, match.ID, match.Step) (match.Match, error)
	Update(context.Context, match.ID, match.Step) (match.Match, error)
	IfDue(context.Context, match.ID, func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error)
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{runner, runner} }

// Get returns a match as it stands.
func (s *Service) Get(ctx context.Context, id match.ID) (match.Match, error) {
	return s.steps.Match(ctx, id)
}

// ActSeated applies a command to the user's game in the channel, unless it is older than that game.
func (s *Service) ActSeated(ctx context.Context, act match.Act, take match.Step) (match.Match, error) {
	m, err := s.Latest(ctx, act)
	if err == nil && m.Over() && m.LastAct != act.ID {
		return match.Match{}, match.ErrNoGame
	} else if err != nil {
		return m, err
	}
	return s.steps.Act(ctx, act, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		if m.Predates(act) {
			return m, match.ErrOutdated
		}
		return take(m, now)
	})
}

// Seated returns the user's unfinished game in the channel.
func (s *Service) Seated(ctx context.Context, act match.Act) (match.Match, error) {
	return s.latest(ctx, act, match.Playing)
}

// Latest returns the user's unfinished game in the channel, or else their last finished one there.
func (s *Service) Latest(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := s.Seated(ctx, act)
	if errors.Is(err, match.ErrNoGame) {
		return s.latest(ctx, act, match.Finished)
	}
	return m, err
}

// Board returns the game to post again: the user's unfinished one in the channel, or else one whose end they may
// not have seen, as it was played out against the computer or could not be shown.
func (s *Service) Board(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := s.Latest(ctx, act)
	switch {
	case err != nil:
		return m, err
	case !m.Over() || m.Display.Missed:
		return s.Showing(ctx, act, m), nil
	case m.Has(match.Computer) && m.Ending == match.PlayedOut:
		return m, nil
	}
	return match.Match{}, match.ErrNoGame
}

// Showing notes that the reply to an act will show a match, though it took no step. A board is worth
// showing even if this cannot be saved.
func (s *Service) Showing(ctx context.Context, act match.Act, m match.Match) match.Match {
	seen, err := s.steps.Update(ctx, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		return m.Located(act).Outbox().SeenBy(act.User, now).Outbox().CatchUp(now), nil
	})
	if err != nil {
		return m
	}
	return seen
}

// Finished returns a finished game that may be read from where the act was done: the one given, or else the user's last in the channel.
func (s *Service) Finished(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	if id == 0 {
		m, err := s.latest(ctx, act, match.Finished)
		if errors.Is(err, match.ErrNoGame) {
			err = match.ErrNoneFinished
		}
		return m, err
	}
	switch m, err := s.steps.Match(ctx, id); {
	case err != nil:
		return m, err
	case !act.MayRead(m):
		return match.Match{}, match.ErrUnknownGame
	case m.Stage != match.Finished:
		return m, match.ErrUnfinished
	default:
		return m, nil
	}
}

const (
	errNoResultsHere match.Refusal = "That player has no finished game in this channel. Ask in the one where it was played."
	errNoResults     match.Refusal = "That player has no finished game in this server. Find any that they are playing with `/mancala games`."
)

// LastResult returns the user's last finished game in the channel, or else their last that is in sight.
func (s *Service) LastResult(ctx context.Context, act match.Act) (match.Match, error) {
	if m, err := s.latest(ctx, act, match.Finished); !errors.Is(err, match.ErrNoGame) {
		return m, err
	}
	switch results, err := s.Results(ctx, act, 0, 1); {
	case err != nil:
		return match.Match{}, err
	case len(results) == 0 && act.Place.Away():
		return match.Match{}, errNoResultsHere
	case len(results) == 0:
		return match.Match{}, errNoResults
	default:
		return results[0], nil
	}
}
