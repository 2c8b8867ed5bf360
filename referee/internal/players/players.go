// Package players owns people's names and settings, and erasing them.
package players

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
	"mancalabot/referee/internal/months"
	"mancalabot/referee/internal/steps"
)

// Service keeps what is stored about a person.
type Service struct {
	steps *steps.Runner
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{runner} }

// Profile returns a user's settings.
func (s *Service) Profile(ctx context.Context, user match.UserID) (prefs.Profile, error) {
	return s.steps.Store.Profile(ctx, user)
}

// Configure changes a user's settings, for the games they are in too.
func (s *Service) Configure(ctx context.Context, user match.UserID, change func(*prefs.Profile)) (prefs.Profile, error) {
	profile, err := steps.Edit(ctx, s.steps, func() (prefs.Profile, error) { return s.steps.Store.Profile(ctx, user) }, change,
		func(p prefs.Profile) persistence.Records { return persistence.Records{Profiles: []prefs.Profile{p}} })
	if err != nil {
		return profile, err
	}
	err = s.eachMatch(ctx, user, match.Playing, func(m match.Match, _ time.Time) (match.Match, error) {
		switch next := profile.Apply(m); {
		case next.Seats == m.Seats:
			return m, match.ErrNoChange
		case next.Plain() != m.Plain():
			return next.Restyled(), nil
		default:
			return next, nil
		}
	})
	if err != nil {
		return profile, fmt.Errorf("%w: %w", match.ErrGamesUnchanged, err)
	}
	return profile, nil
}

// eachMatch applies a step to a user's matches at one stage, in every server.
func (s *Service) eachMatch(ctx context.Context, user match.UserID, stage match.Stage, take match.Step) error {
	guilds, err := s.steps.Store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		found, err := s.steps.MatchesAt(ctx, match.Act{Guild: guild, User: user}, stage)
		if err != nil {
			return err
		}
		for _, m := range found {
			if _, err := s.steps.Update(ctx, m.ID, take); err != nil && !errors.Is(err, match.ErrUnknownGame) {
				return err
			}
		}
	}
	return nil
}

// Forget resigns a user's games and erases their id and records, in every server.
// If it fails part way, doing it again finishes the job.
func (s *Service) Forget(ctx context.Context, user match.UserID) error {
	// Challenges go first, so that none becomes a game afterwards.
	anonymise := func(m match.Match, now time.Time) (match.Match, error) {
		if m.Stage == match.Playing {
			return m, match.ErrNoChange
		}
		return m.Forget(user, now), nil
	}
	resign := func(m match.Match, now time.Time) (match.Match, error) {
		if m.Stage != match.Playing {
			return m, match.ErrNoChange
		}
		m, err := m.Resign(user, now)
		return m.Outbox().SeenBy(user, now).Stale(), err
	}
	if err := s.leaveTournaments(ctx, user); err != nil { // before the games, so that none begins afterwards
		return err
	}
	// A challenge may be all that says which server holds their name. Results stay until the resignations are rated.
	if err := s.eraseRecords(ctx, user, func(p standings.Player) bool { return !p.HasResults() }); err != nil {
		return err
	}
	if err := s.eachMatch(ctx, user, match.Challenged, anonymise); err != nil {
		return err
	}
	if err := s.eachMatch(ctx, user, match.Playing, resign); err != nil {
		return err
	}
	if err := months.New(s.steps).Forget(ctx, user); err != nil {
		return err
	}
	// The records go while the finished games still say which servers hold one.
	if err := s.eraseRecords(ctx, user, func(standings.Player) bool { return true }); err != nil {
		return err
	}
	return errors.Join(s.eachMatch(ctx, user, match.CalledOff, anonymise), s.eachMatch(ctx, user, match.Finished, anonymise))
}

func (s *Service) leaveTournaments(ctx context.Context, user match.UserID) error {
	found, err := s.steps.Store.Tournaments(ctx, user)
	for _, t := range found {
		_, stepErr := s.steps.UpdateTournament(ctx, t.ID, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
			return t.Forget(user, now), nil
		})
		if !errors.Is(stepErr, tournament.ErrUnknown) {
			err = errors.Join(err, stepErr)
		}
	}
	return err
}

// eraseRecords erases a user's settings, and the chosen ones of their records.
func (s *Service) eraseRecords(ctx context.Context, user match.UserID, chosen func(standings.Player) bool) error {
	guilds, err := s.steps.Store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	_, err = steps.Retry(func() (erase persistence.Records, _ error) {
		profile, err := s.steps.Store.Profile(ctx, user)
		if err != nil {
			return erase, err
		}
		erase.Profiles = []prefs.Profile{profile}
		for _, guild := range guilds {
			p, err := s.steps.Store.Player(ctx, guild, user)
			if err != nil {
				return erase, err
			}
			if chosen(p) {
				erase.Players = append(erase.Players, p)
			}
		}
		return erase, s.steps.Store.Commit(ctx, persistence.Change{Delete: erase})
	})
	return err
}
