// Package tournaments owns running a tournament: its players' steps, and beginning and ending its games.
package tournaments

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
	"mancalabot/referee/internal/servers"
	"mancalabot/referee/internal/steps"
)

// Service reads tournaments and steps them.
type Service struct {
	steps   *steps.Runner
	servers *servers.Service
}

// New returns the service.
func New(runner *steps.Runner, servers *servers.Service) *Service { return &Service{runner, servers} }

// Open makes a tournament. If the channel has one, it returns that with the refusal, and has its
// card drawn again, in case it was deleted.
func (s *Service) Open(ctx context.Context, act match.Act, name string, terms match.Terms) (tournament.Tournament, error) {
	return steps.Retry(func() (tournament.Tournament, error) {
		if t, err := s.steps.Tournament(ctx, act.ID); !errors.Is(err, tournament.ErrUnknown) {
			return t, err // a repeat
		}
		t, err := tournament.New(act, name, terms, s.steps.Now())
		if err == nil {
			err = s.servers.Keep(ctx, act.Guild)
		}
		if err == nil {
			t, err = s.steps.CommitTournament(ctx, t, persistence.Records{})
		}
		if !errors.Is(err, persistence.ErrChannelTaken) {
			return t, err
		}
		if t, err = s.Live(ctx, act); errors.Is(err, tournament.ErrNone) || t.ID == act.ID {
			return t, persistence.ErrConflict // it has just ended, or is this one
		} else if err == nil {
			t, err = s.steps.CommitTournament(ctx, t.Stale(), persistence.Records{})
		}
		if err == nil {
			err = tournament.ErrOneAtATime
		}
		return t, err
	})
}

// Live returns the tournament that holds the act's channel.
func (s *Service) Live(ctx context.Context, act match.Act) (tournament.Tournament, error) {
	t, err := s.steps.Store.LiveTournament(ctx, act.Guild, act.Channel)
	if errors.Is(err, persistence.ErrNotFound) {
		err = tournament.ErrNone
	}
	return t, err
}

// Update applies a step to a stored tournament.
func (s *Service) Update(ctx context.Context, id match.ID, take tournament.Step) (tournament.Tournament, error) {
	return s.steps.UpdateTournament(ctx, id, take)
}

// Act applies a step that a user asked for. An interaction that is delivered again changes nothing.
func (s *Service) Act(ctx context.Context, act match.Act, id match.ID, take tournament.Step) (tournament.Tournament, error) {
	return s.Update(ctx, id, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		switch {
		case t.Guild != act.Guild:
			return t, tournament.ErrUnknown
		case t.LastAct == act.ID:
			return t, match.ErrNoChange
		}
		t, err := take(t, now)
		if t.LastAct = max(t.LastAct, act.ID); act.Message != 0 {
			t = t.AwaitReply(now)
		}
		return t, err
	})
}

// WithPlayers readies a tournament to be shown. A player who cannot be read keeps the name that they joined under.
func (s *Service) WithPlayers(ctx context.Context, t tournament.Tournament) tournament.Tournament {
	for _, e := range t.Entrants {
		if !match.IsPerson(e.User) {
			continue
		}
		p, settings, err := s.player(ctx, t.Guild, e.User)
		if err != nil {
			s.steps.Log.Warn("a name cannot be read", "tournament", t.ID, "err", err)
			break
		}
		t = t.WithPlayer(p, settings)
	}
	return t
}

func (s *Service) player(ctx context.Context, guild match.GuildID, user match.UserID) (standings.Player, prefs.Profile, error) {
	p, err := s.steps.Store.Player(ctx, guild, user)
	if err != nil {
		return p, prefs.Profile{}, err
	}
	settings, err := s.steps.Store.Profile(ctx, user)
	return p, settings, err
}

// Advance does what is due for a tournament, but for its card. Each part is a commit under the tournament's
// revision, so a kill leaves the rest due, and two processes cannot both begin a game.
func (s *Service) Advance(ctx context.Context, id match.ID) error {
	_, err := steps.Retry(func() (tournament.Tournament, error) {
		t, err := s.steps.Tournament(ctx, id)
		now := s.steps.Now()
		switch {
		case err != nil:
			return t, err
		case t.Spent(now):
			return t, s.steps.Store.Commit(ctx, persistence.Change{Delete: persistence.Records{Tournaments: []tournament.Tournament{t}}})
		case t.LookAt.IsZero() || now.Before(t.LookAt):
			return t, nil
		}
		for _, p := range t.Pairings {
			if !p.Playing() {
				continue
			}
			if changed, err := s.oversee(ctx, t, p); changed || err != nil {
				return t, err // it is still due
			}
		}
		if t, err = s.beginGames(ctx, t); err != nil {
			return t, err
		}
		return s.steps.CommitTournament(ctx, t.Looked(now), persistence.Records{})
	})
	return err
}

// oversee ends a game that should not go on, and reports whether the tournament has changed.
func (s *Service) oversee(ctx context.Context, t tournament.Tournament, p tournament.Pairing) (changed bool, _ error) {
	m, err := s.steps.Match(ctx, p.Match)
	if errors.Is(err, match.ErrUnknownGame) { // damaged, so it will never end
		m, err = match.Match{ID: p.Match, Stage: match.Finished, Ending: match.Stopped}, nil
	}
	if err != nil {
		return false, err
	}
	now := s.steps.Now()
	if m.Over() {
		_, err = s.steps.CommitTournament(ctx, t.Ended(m, now), persistence.Records{})
		return true, err
	}
	if end := t.CutShort(p); end != nil {
		if _, err = s.steps.Update(ctx, m.ID, end); errors.Is(err, match.ErrOver) {
			err = nil
		}
		return true, err
	}
	if t, changed = t.StalledBy(m, now); changed {
		_, err = s.steps.CommitTournament(ctx, t, persistence.Records{})
	}
	return changed, err
}

// beginGames begins every game whose players are free. The store says who is not, by refusing them a second seat.
func (s *Service) beginGames(ctx context.Context, t tournament.Tournament) (tournament.Tournament, error) {
	var busy []match.UserID
	for pairing, ok := t.Next(busy); ok; pairing, ok = t.Next(busy) {
		next, err := s.begin(ctx, t, pairing)
		if taken, is := errors.AsType[persistence.SeatTakenError](err); is {
			busy = append(busy, taken.User)
		} else if t = next; err != nil {
			return t, err
		}
	}
	return t, nil
}

func (s *Service) begin(ctx context.Context, t tournament.Tournament, pairing int) (tournament.Tournament, error) {
	t, m, err := t.Begin(pairing, tournament.NewGameID(), s.steps.Now())
	if err != nil {
		return t, err
	}
	var with persistence.Records
	for _, i := range t.Pairings[pairing].Players {
		p, settings, err := s.player(ctx, t.Guild, t.Entrants[i].User)
		if err != nil {
			return t, err
		}
		if m = settings.Apply(m); p.Name == "" { // a board takes its names from these records
			p.Name = t.Entrants[i].Name
			with.Players = append(with.Players, p)
		}
	}
	if m.Credited, err = s.steps.Uptime.Downtime(ctx, m); err != nil {
		return t, err
	}
	if m, err = s.steps.Limit(ctx, m); err != nil {
		return t, err
	}
	with.Matches = []match.Match{m}
	return s.steps.CommitTournament(ctx, t, with)
}
