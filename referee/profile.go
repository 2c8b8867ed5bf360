package referee

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Profile returns a user's settings.
func (r *Referee) Profile(ctx context.Context, user match.UserID) (match.Profile, error) {
	return r.store.Profile(ctx, user)
}

// ErrGamesUnchanged means that a user's settings are stored, but have not reached all of their games.
var ErrGamesUnchanged = errors.New("settings not applied to every game")

// Configure changes a user's settings, for the games they are in too.
func (r *Referee) Configure(ctx context.Context, user match.UserID, change func(*match.Profile)) (match.Profile, error) {
	profile, err := edit(ctx, r, func() (match.Profile, error) { return r.store.Profile(ctx, user) }, change,
		func(p match.Profile) persistence.Records { return persistence.Records{Profiles: []match.Profile{p}} })
	if err != nil {
		return profile, err
	}
	err = r.eachMatch(ctx, user, match.Playing, func(m match.Match, _ time.Time) (match.Match, error) {
		switch suited := m.Suited(profile); {
		case suited.Seats == m.Seats:
			return m, errNoChange
		case suited.Plain() != m.Plain():
			return suited.Restyled(), nil
		default:
			return suited, nil
		}
	})
	if err != nil {
		return profile, fmt.Errorf("%w: %w", ErrGamesUnchanged, err)
	}
	return profile, nil
}

// eachMatch applies a step to a user's matches at one stage, in every server.
func (r *Referee) eachMatch(ctx context.Context, user match.UserID, stage match.Stage, take step) error {
	guilds, err := r.store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		found, err := r.matchesAt(ctx, match.Act{Guild: guild, User: user}, stage)
		if err != nil {
			return err
		}
		for _, m := range found {
			if _, err := r.update(ctx, m.ID, take); err != nil && !errors.Is(err, match.ErrUnknownGame) {
				return err
			}
		}
	}
	return nil
}

var everything = persistence.Page{Limit: math.MaxInt32}

// suit gives a game that is starting its players' settings.
func (r *Referee) suit(ctx context.Context, m match.Match) (match.Match, error) {
	for _, user := range m.People() {
		profile, err := r.store.Profile(ctx, user)
		if err != nil {
			return m, err
		}
		m = m.Suited(profile)
	}
	return m, nil
}
