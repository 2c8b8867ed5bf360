package referee

import (
	"context"
	"fmt"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

// players keeps people's names and settings, and erases them.
type players struct {
	*core
	games       *games
	months      *months
	tournaments *tournaments
}

// Profile returns a user's settings.
func (s *players) Profile(ctx context.Context, user match.UserID) (prefs.Profile, error) {
	return s.store.Profile(ctx, user)
}

// Configure changes a user's settings, and copies them to the games that the user is playing.
// If only the copying fails, the error is [match.ErrGamesUnchanged].
func (s *players) Configure(ctx context.Context, user match.UserID, change func(*prefs.Profile)) (prefs.Profile, error) {
	profile, err := s.editProfile(ctx, user, func(p *prefs.Profile) error { change(p); return nil })
	if err != nil {
		return profile, err
	}
	ctx, cancel := evenIfLate(ctx) // the settings are saved, so the games must follow
	defer cancel()
	err = s.games.updateAll(ctx, user, match.Playing, func(m match.Match, _ time.Time) (match.Match, error) {
		next := profile.Apply(m)
		switch {
		case next.Seats == m.Seats:
			return m, match.ErrNoChange
		case next.Plain() != m.Plain():
			return next.Restyled(), nil
		}
		return next, nil
	})
	if err != nil {
		return profile, fmt.Errorf("%w: %w", match.ErrGamesUnchanged, err)
	}
	return profile, nil
}

func (c *core) editProfile(ctx context.Context, user match.UserID, change func(*prefs.Profile) error) (prefs.Profile, error) {
	return edit(ctx, c, func() (prefs.Profile, error) { return c.store.Profile(ctx, user) }, change,
		func(p prefs.Profile) persistence.Records { return persistence.Records{Profiles: []prefs.Profile{p}} })
}

// WithNames fills in the stored names of a match's players. If the store fails, names are left blank.
func (s *players) WithNames(ctx context.Context, m match.Match) match.Match {
	for side, seat := range m.Seats {
		if !match.IsPerson(seat.User) {
			continue
		}
		p, err := s.store.Player(ctx, m.Guild, seat.User)
		if err != nil {
			s.log.Warn("a name cannot be read", "match", m.ID, "err", err)
			break
		}
		m.Seats[side].Name = p.Name
	}
	return m
}

// Introduce is like WithNames, but prefers the names that came with an interaction, and saves any of those that changed.
// The match must be a stored one, so that the names are erased with it.
func (s *players) Introduce(ctx context.Context, m match.Match, seen match.Names) match.Match {
	m, changed := s.WithNames(ctx, m), match.Names{}
	for side, seat := range m.Seats {
		if name := seen[seat.User]; name != "" && name != seat.Name {
			m.Seats[side].Name, changed[seat.User] = name, name
		}
	}
	s.saveNames(ctx, m.Guild, changed, true)
	return m
}

// Rename updates the names of people who already have a record in the server. It stores nothing about anyone else.
func (s *players) Rename(ctx context.Context, guild match.GuildID, seen match.Names) {
	s.saveNames(ctx, guild, seen, false)
}

// saveNames stores changed names, and makes a record for a person who has none if create is set.
// A failure is only logged: it must not fail a move, and the next interaction brings the name again.
func (s *players) saveNames(ctx context.Context, guild match.GuildID, seen match.Names, create bool) {
	_, err := s.apply(ctx, func() (change persistence.Change, _ error) {
		for user, name := range seen {
			p, err := s.store.Player(ctx, guild, user)
			if err != nil {
				return change, err
			}
			if name != "" && name != p.Name && (create || p.Revision > 0) {
				p.Name = name
				change.Put.Players = append(change.Put.Players, p)
			}
		}
		if len(change.Put.Players) == 0 {
			return change, match.ErrNoChange
		}
		return change, nil
	})
	if err != nil {
		s.log.Warn("a name was not saved", "err", err)
	}
}
