// Package challenges owns how a game comes to start, and the limits on that.
package challenges

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
	"mancalabot/referee/internal/games"
	"mancalabot/referee/internal/servers"
	"mancalabot/referee/internal/steps"
)

// Service starts matches. With a refusal it returns the match that is in the way, if there is one.
type Service struct {
	steps   *steps.Runner
	games   *games.Service
	servers *servers.Service
}

// New returns the service.
func New(runner *steps.Runner, games *games.Service, servers *servers.Service) *Service {
	return &Service{runner, games, servers}
}

// Create makes a match. One against the computer starts at once.
func (s *Service) Create(ctx context.Context, act match.Act, terms match.Terms) (match.Match, error) {
	return steps.Retry(func() (match.Match, error) { return s.challenge(ctx, act, terms) })
}

func (s *Service) challenge(ctx context.Context, act match.Act, terms match.Terms, others ...match.Match) (match.Match, error) {
	if m, err := s.steps.Match(ctx, act.ID); !errors.Is(err, match.ErrUnknownGame) {
		return m, err // a repeat
	}
	m, err := match.Challenge(act, terms, s.steps.Now())
	if err != nil {
		return m, err
	}
	for _, user := range []match.UserID{act.User, terms.Opponent} {
		if !match.IsPerson(user) {
			continue
		}
		if game, err := s.seatTaken(ctx, act, user); err != nil {
			return game, err
		}
	}
	if m.Stage == match.Playing {
		m, err = s.admitComputerGame(ctx, act, m)
	} else {
		m, err = s.admitChallenge(ctx, act, m)
	}
	if err == nil {
		m.Credited, err = s.steps.Uptime.Downtime(ctx, m)
	}
	if err == nil {
		err = s.servers.Keep(ctx, act.Guild)
	}
	if err != nil {
		return m, err
	}
	m, err = s.steps.Commit(ctx, match.Match{}, m, others...)
	return s.explainSeat(ctx, act, m, err)
}

// admitChallenge readies a new challenge, unless too many of the user's have led nowhere.
func (s *Service) admitChallenge(ctx context.Context, act match.Act, m match.Match) (match.Match, error) {
	others, err := s.steps.MatchesAt(ctx, act, match.Challenged, match.CalledOff)
	switch {
	case err != nil:
		return m, err
	case pesters(m, others):
		return m, match.ErrPestering
	}
	return s.steps.Limit(ctx, m)
}

// admitComputerGame readies a new game against the computer, unless the user has too many.
func (s *Service) admitComputerGame(ctx context.Context, act match.Act, m match.Match) (match.Match, error) {
	playing, err := s.steps.MatchesAt(ctx, act, match.Playing)
	if err != nil {
		return m, err
	}
	if len(slices.DeleteFunc(playing, func(m match.Match) bool { return !m.Has(match.Computer) })) >= match.MaxComputerGames {
		if act.Place.Away() {
			return m, match.ErrComputerGamesAway
		}
		return m, match.ErrComputerGames
	}
	return s.withProfiles(ctx, m)
}

// seatTaken refuses the act, and returns the game in its way, if a user is playing in its channel.
func (s *Service) seatTaken(ctx context.Context, act match.Act, user match.UserID) (match.Match, error) {
	game, err := s.games.Seated(ctx, match.Act{Guild: act.Guild, Channel: act.Channel, Place: act.Place, User: user})
	switch {
	case errors.Is(err, match.ErrNoGame):
		return game, nil
	case err != nil:
		return game, err
	case user == act.User:
		return game, match.ErrSeated
	default:
		return game, match.ErrOpponentBusy
	}
}

// Accept starts the game, outside the ratings if casual is set.
func (s *Service) Accept(ctx context.Context, act match.Act, id match.ID, casual bool) (match.Match, error) {
	return steps.Retry(func() (match.Match, error) {
		m, err := s.steps.Act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
			m, err := m.Accept(act.User, now)
			if err == nil {
				err = s.seatsFree(ctx, act, m)
			}
			if err != nil {
				return m, err
			}
			if casual {
				m = m.Casual()
			}
			if m, err = s.withProfiles(ctx, m); err != nil {
				return m, err
			}
			return s.steps.Limit(ctx, m)
		})
		return s.explainSeat(ctx, act, m, err)
	})
}

// seatsFree refuses a second seat as the store does. The store sees only the seats of the match's own guild,
// and a channel whose server has added or removed the bot has games under two.
func (s *Service) seatsFree(ctx context.Context, act match.Act, m match.Match) error {
	for _, user := range m.People() {
		switch game, err := s.games.Seated(ctx, match.Act{Guild: act.Guild, Channel: act.Channel, Place: act.Place, User: user}); {
		case errors.Is(err, match.ErrNoGame):
		case err != nil:
			return err
		case game.Guild != m.Guild:
			return persistence.SeatTakenError{User: user}
		}
	}
	return nil
}

// explainSeat turns the store's refusal of a second seat into one for the player.
func (s *Service) explainSeat(ctx context.Context, act match.Act, m match.Match, err error) (match.Match, error) {
	taken, ok := errors.AsType[persistence.SeatTakenError](err)
	if !ok {
		return m, err
	}
	if game, err := s.seatTaken(ctx, act, taken.User); err != nil {
		return game, err
	}
	return m, persistence.ErrConflict // that game has just ended
}

// withProfiles gives a game that is starting its players' settings.
func (s *Service) withProfiles(ctx context.Context, m match.Match) (match.Match, error) {
	for _, user := range m.People() {
		profile, err := s.steps.Store.Profile(ctx, user)
		if err != nil {
			return m, err
		}
		m = profile.Apply(m)
	}
	return m, nil
}

// Limits on a user's challenges that led to no game, within a day: in one server, or in all places away from servers.
const (
	maxUnansweredToOne = 10
	maxUnanswered      = 30
)

// cardTime is how long Discord waits for a reply. A card that is not known to be posted by then is taken as lost.
const cardTime = 3 * time.Second

// pesters reports whether a new challenge would pass those limits, given its maker's others that are
// open or called off. One whose card was lost has pestered nobody.
func pesters(m match.Match, others []match.Match) bool {
	all, toOne := 0, 0
	for _, other := range others {
		age := m.Created.Sub(other.Created)
		lost := other.Display.Message == 0 && age > cardTime
		if other.User(other.Challenger) == m.User(m.Challenger) && age < 24*time.Hour && !lost {
			all++
			if other.Invited() == m.Invited() && m.Invited() != match.Anyone {
				toOne++
			}
		}
	}
	return all >= maxUnanswered || toOne >= maxUnansweredToOne
}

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
