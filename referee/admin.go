package referee

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Stop ends a game of the act's server with no result. The caller checks that the user may.
func (r *Referee) Stop(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) { return m.Stop(now) })
}

// SetListed takes a player off the leaderboard, or puts them back. Their ratings are kept up either way.
// It reports whether they have a rating to be listed with.
func (r *Referee) SetListed(ctx context.Context, guild match.GuildID, user match.UserID, listed bool) (ranked bool, err error) {
	server, err := r.store.Server(ctx, guild)
	if err != nil {
		return false, err
	}
	p, err := retry(func() (match.Player, error) {
		p, err := r.store.Player(ctx, guild, user)
		switch {
		case err != nil:
			return p, err
		case !p.HasResults():
			return p, match.ErrNoRecord
		}
		p.Unlisted = !listed
		return p, r.store.Commit(ctx, persistence.Change{Put: persistence.Records{Players: []match.Player{p}}})
	})
	return len(p.InSeason(server.Season).Ladders) > 0, err
}

// Reset empties the leaderboard by ending the given season, unless that has been done.
func (r *Referee) Reset(ctx context.Context, guild match.GuildID, season int) error {
	var ended bool
	_, err := r.ChangeServer(ctx, guild, func(s *match.Server) {
		if ended = s.Season == season; ended {
			s.Season++
		}
	})
	if err == nil && !ended {
		return match.ErrAlreadyReset
	}
	return err
}
