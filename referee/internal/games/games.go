// Package games owns finding a match and taking a step in it.
package games

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/referee/internal/steps"
)

// Service reads matches and steps them. With a refusal it returns the match that the refusal is about, if there is one.
type Service struct {
	steps *steps.Runner
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{runner} }

// Get returns a match as it stands.
func (s *Service) Get(ctx context.Context, id match.ID) (match.Match, error) {
	return s.steps.Match(ctx, id)
}

// Act takes a step that a user asked for. An interaction that is delivered again succeeds again, and changes nothing.
func (s *Service) Act(ctx context.Context, act match.Act, id match.ID, take match.Step) (match.Match, error) {
	return s.steps.Act(ctx, act, id, take)
}

// Update takes a step that nobody asked for.
func (s *Service) Update(ctx context.Context, id match.ID, take match.Step) (match.Match, error) {
	return s.steps.Update(ctx, id, take)
}

// IfDue takes a step that reports whether its time has come. Of several processes, one gets true.
func (s *Service) IfDue(ctx context.Context, id match.ID, take func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error) {
	return s.steps.IfDue(ctx, id, take)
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
		if act.ID < m.ID {
			return m, match.ErrOutdated
		}
		return take(m, now)
	})
}
