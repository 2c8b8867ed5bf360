// Package games owns finding a match and taking a step in it.
package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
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

// Board returns the game to post again: the user's unfinished one in the channel, or else one played out
// against the computer, whose last move they may not have seen.
func (s *Service) Board(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := s.Latest(ctx, act)
	if err == nil && m.Over() && (!m.Has(match.Computer) || m.Ending != match.PlayedOut) {
		return match.Match{}, match.ErrNoGame
	}
	if err == nil && !m.Over() { // a board is worth showing even if this cannot be saved
		if seen, err := s.steps.Update(ctx, m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.Outbox().SeenBy(act.User, now), nil }); err == nil {
			m = seen
		}
	}
	return m, err
}

// Finished returns a finished game of the act's server: the one given, or else the user's last in the channel.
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
	case m.Guild != act.Guild:
		return match.Match{}, match.ErrUnknownGame
	case m.Stage != match.Finished:
		return m, match.ErrUnfinished
	default:
		return m, nil
	}
}

const errNoResults match.Refusal = "That player has no finished game in this server. Find any that they are playing with `/mancala games`."

// LastResult returns the user's last finished game in the channel, or else their last anywhere in the server.
func (s *Service) LastResult(ctx context.Context, act match.Act) (match.Match, error) {
	if m, err := s.latest(ctx, act, match.Finished); !errors.Is(err, match.ErrNoGame) {
		return m, err
	}
	switch results, err := s.Results(ctx, act, 0, 1); {
	case err != nil:
		return match.Match{}, err
	case len(results) == 0:
		return match.Match{}, errNoResults
	default:
		return results[0], nil
	}
}

func (s *Service) latest(ctx context.Context, act match.Act, stage match.Stage) (match.Match, error) {
	found, err := s.steps.Store.Matches(ctx, persistence.Filter{
		Guild: act.Guild, User: act.User, Stage: stage, Channel: act.Channel, Page: persistence.Page{Limit: 1},
	})
	switch {
	case err != nil:
		return match.Match{}, err
	case len(found) == 0:
		return match.Match{}, match.ErrNoGame
	}
	return s.steps.Credit(ctx, found[0])
}

// ListGames returns part of the list of a user's matches in the server: those that await them, by deadline,
// then the other unfinished ones, then results, latest first.
func (s *Service) ListGames(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	open, err := s.steps.MatchesAt(ctx, act, match.Playing, match.Challenged)
	if err != nil {
		return nil, err
	}
	down, err := s.steps.Uptime.Downtime(ctx)
	if err != nil {
		return nil, err
	}
	for i, m := range open {
		open[i] = m.Credit(down)
	}
	rank := func(m match.Match) int {
		if m.Awaits(act.User) {
			return 0
		}
		return 1
	}
	slices.SortFunc(open, func(a, b match.Match) int {
		return cmp.Or(rank(a)-rank(b), a.Deadline.Compare(b.Deadline), cmp.Compare(a.ID, b.ID))
	})
	page := open[min(offset, len(open)):min(offset+limit, len(open))]
	results, err := s.Results(ctx, act, max(offset-len(open), 0), limit-len(page))
	return append(page, results...), err
}

// Results returns some of a user's finished games in the server, latest first.
func (s *Service) Results(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	return s.steps.Store.Matches(ctx, persistence.Filter{
		Guild: act.Guild, User: act.User, Stage: match.Finished, Page: persistence.Page{Offset: offset, Limit: limit},
	})
}
