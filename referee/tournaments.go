package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

// tournaments reads tournaments, applies steps to them, and begins and ends their games.
type tournaments struct {
	*core
	games   *games
	servers *servers
}

// Open makes a tournament. If the channel already has one, it returns that one with [tournament.ErrOneAtATime],
// and has its card drawn again in case someone deleted it.
func (s *tournaments) Open(ctx context.Context, act match.Act, name string, terms match.Terms) (tournament.Tournament, error) {
	return retry(func() (tournament.Tournament, error) {
		if t, err := s.load(ctx, act.ID); !errors.Is(err, tournament.ErrUnknown) {
			return t, err // Discord delivered the interaction twice
		}
		if live, err := s.Live(ctx, act); err == nil && live.ID != act.ID {
			live, err = s.save(ctx, live, live.Stale())
			return live, cmp.Or[error](err, tournament.ErrOneAtATime)
		} else if ignore(err, tournament.ErrNone) != nil {
			return live, err
		}
		t, err := tournament.New(act, name, terms, s.now())
		if err != nil {
			return t, err
		}
		if t.Locale, err = s.servers.Locale(ctx, act); err != nil {
			return t, err
		}
		others, err := s.store.Tournaments(ctx, act.User)
		if err != nil {
			return t, err
		}
		if t, err = t.WithTicket(others); err != nil {
			return t, err
		}
		if err := s.servers.Keep(ctx, act.Guild); err != nil {
			return t, err
		}
		if t, err = s.put(ctx, t, persistence.Records{}); errors.Is(err, persistence.ErrChannelTaken) {
			err = persistence.ErrConflict // someone has just opened one, which the next attempt finds
		}
		return t, err
	})
}

// Joined returns the tournaments that the user is in, and that may be listed where the act was done.
func (s *tournaments) Joined(ctx context.Context, act match.Act) ([]tournament.Tournament, error) {
	all, err := s.store.Tournaments(ctx, act.User)
	return slices.DeleteFunc(all, func(t tournament.Tournament) bool { return t.Guild != act.Guild && act.Place.Kind != match.BotChat }), err
}

// Live returns the tournament that is open or running in the act's channel, or [tournament.ErrNone].
func (s *tournaments) Live(ctx context.Context, act match.Act) (tournament.Tournament, error) {
	t, err := s.store.LiveTournament(ctx, act.Guild, act.Channel)
	if errors.Is(err, persistence.ErrNotFound) {
		err = tournament.ErrNone
	}
	return t, err
}

// Update applies a step to a stored tournament. A tournament that nobody started in time is ended before the step runs.
func (s *tournaments) Update(ctx context.Context, id match.ID, step tournament.Step) (tournament.Tournament, error) {
	return update(ctx, s.core, s, id, step)
}

// Act applies a step that a user asked for. If Discord delivers the interaction twice, the second changes nothing.
func (s *tournaments) Act(ctx context.Context, act match.Act, id match.ID, step tournament.Step) (tournament.Tournament, error) {
	return s.Update(ctx, id, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		switch {
		case t.Guild != act.Guild:
			return t, tournament.ErrUnknown
		case t.LastAct == act.ID:
			return t, match.ErrNoChange
		}
		t, err := step(t, now)
		t.LastAct = max(t.LastAct, act.ID)
		if act.Message != 0 {
			t = t.AwaitReply(now)
		}
		return t, err
	})
}

// WithPlayers fills in the entrants' present names and settings, for display.
// If the store fails, entrants keep the names that they joined under.
func (s *tournaments) WithPlayers(ctx context.Context, t tournament.Tournament) tournament.Tournament {
	for _, e := range t.Entrants {
		if !match.IsPerson(e.User) {
			continue
		}
		p, playerErr := s.store.Player(ctx, t.Guild, e.User)
		settings, profileErr := s.store.Profile(ctx, e.User)
		if err := cmp.Or(playerErr, profileErr); err != nil {
			s.log.Warn("a name cannot be read", "tournament", t.ID, "err", err)
			break
		}
		t = t.WithPlayer(p, settings)
	}
	return t
}

// Advance does what is due for a tournament, except drawing its card: it ends games, begins games, or erases it.
// Each of those is a commit that includes the tournament. So after a crash the rest is still due, and two processes
// cannot begin the same game.
func (s *tournaments) Advance(ctx context.Context, id match.ID) error {
	_, err := retry(func() (tournament.Tournament, error) {
		t, err := s.load(ctx, id)
		now := s.now()
		switch {
		case err != nil:
			return t, err
		case t.Spent(now):
			return t, s.commit(ctx, persistence.Change{Delete: persistence.Records{Tournaments: []tournament.Tournament{t}}})
		case t.LookAt.IsZero() || now.Before(t.LookAt):
			return t, nil
		}
		for i, p := range t.Pairings {
			if !p.Playing() {
				continue
			}
			if changed, err := s.checkGame(ctx, t, i); changed || err != nil {
				return t, err // the tournament is still due, so the loop comes back for the rest
			}
		}
		for pairing, ok := t.Next(); ok; pairing, ok = t.Next() {
			if t, err = s.beginGame(ctx, t, pairing); err != nil {
				return t, err
			}
		}
		return s.save(ctx, t, t.Looked(now))
	})
	return err
}

// checkGame deals with a pairing whose game is damaged, is over, must be ended early, or could never be posted.
// It reports whether it was any of those, in which case t is out of date.
func (s *tournaments) checkGame(ctx context.Context, t tournament.Tournament, pairing int) (changed bool, _ error) {
	m, err := s.games.Get(ctx, t.Pairings[pairing].Match)
	now, end := s.now(), t.CutShort(t.Pairings[pairing])
	next, stalled := t.StalledBy(m, now)
	switch {
	case errors.Is(err, match.ErrUnknownGame):
		next = t.Voided(pairing, now)
	case err != nil:
		return false, err
	case m.Over():
		next = t.Ended(m, now)
	case end != nil:
		_, err = s.games.Update(ctx, m.ID, end)
		return true, ignore(err, match.ErrOver)
	case !stalled:
		return false, nil
	}
	_, err = s.save(ctx, t, next)
	return true, err
}

func (s *tournaments) beginGame(ctx context.Context, t tournament.Tournament, pairing int) (tournament.Tournament, error) {
	t, m, err := t.Begin(pairing, tournament.NewGameID(), s.now())
	if err != nil {
		return t, err
	}
	if m, err = s.games.prepare(ctx, m); err != nil {
		return t, err
	}
	with := persistence.Records{Matches: []match.Match{m}}
	for _, i := range t.Pairings[pairing].Players {
		p, err := s.store.Player(ctx, t.Guild, t.Entrants[i].User)
		if err != nil {
			return t, err
		}
		if p.Name == "" { // a board reads names from the players' records, not from the tournament
			p.Name = t.Entrants[i].Name
			with.Players = append(with.Players, p)
		}
	}
	return s.put(ctx, t, with)
}

func (s *tournaments) load(ctx context.Context, id match.ID) (tournament.Tournament, error) {
	t, err := s.store.Tournament(ctx, id)
	if s.missing(err, "tournament", id) {
		return t, tournament.ErrUnknown
	}
	return t, err
}

func (s *tournaments) expire(ctx context.Context, t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
	if expired, ok := t.Expire(now); ok {
		return s.save(ctx, t, expired)
	}
	return t, nil
}

func (s *tournaments) save(ctx context.Context, _, after tournament.Tournament) (tournament.Tournament, error) {
	return s.put(ctx, after, persistence.Records{})
}

// put commits a tournament together with other records, and returns it with its new revision.
func (s *tournaments) put(ctx context.Context, t tournament.Tournament, with persistence.Records) (tournament.Tournament, error) {
	with.Tournaments = []tournament.Tournament{t}
	if err := s.commit(ctx, persistence.Change{Put: with}); err != nil {
		return t, err
	}
	t.Revision++
	return t, nil
}
