package referee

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
)

// eraseAgainAfter is how long one attempt to forget a user has, before the loop makes another.
const eraseAgainAfter = 20 * time.Second

// Forget resigns a user's games and erases their id and records, in every server. It stores the request first, so the
// loop finishes the work if this process is killed. If only that work fails, the error is [match.ErrErasing].
func (s *players) Forget(ctx context.Context, user match.UserID) error {
	_, err := s.editProfile(ctx, user, func(p *prefs.Profile) error {
		*p = prefs.Profile{User: user, Revision: p.Revision, EraseAt: s.now().Add(eraseAgainAfter)}
		return nil
	})
	if err != nil {
		return err
	}
	ctx, cancel := evenIfLate(ctx)
	defer cancel()
	if err = s.erase(ctx, user); err == nil {
		_, err = s.apply(ctx, func() (persistence.Change, error) {
			profile, err := s.store.Profile(ctx, user)
			return persistence.Change{Delete: persistence.Records{Profiles: []prefs.Profile{profile}}}, err
		})
	}
	if err != nil {
		return fmt.Errorf("%w: %w", match.ErrErasing, err)
	}
	return nil
}

// erase removes all of a user's data but their profile. If it fails part way, calling it again finishes the job.
func (s *players) erase(ctx context.Context, user match.UserID) error {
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
		return m.Forfeit(user, now)
	}
	// Tournaments and challenges go before the games, so that no new game can begin afterwards.
	if err := s.leaveTournaments(ctx, user); err != nil {
		return err
	}
	// A record that holds only a name goes before the challenges, which may be the only way to find its server.
	// A record with results must stay until the resignations have been rated.
	if err := s.eraseRecords(ctx, user, func(p standings.Player) bool { return !p.HasResults() }); err != nil {
		return err
	}
	if err := s.games.updateAll(ctx, user, match.Challenged, anonymise); err != nil {
		return err
	}
	if err := s.games.updateAll(ctx, user, match.Playing, resign); err != nil {
		return err
	}
	if err := s.months.Forget(ctx, user); err != nil {
		return err
	}
	// The remaining records go before the finished games, which are used to find their servers.
	if err := s.eraseRecords(ctx, user, func(standings.Player) bool { return true }); err != nil {
		return err
	}
	return errors.Join(s.games.updateAll(ctx, user, match.CalledOff, anonymise), s.games.updateAll(ctx, user, match.Finished, anonymise))
}

func (s *players) leaveTournaments(ctx context.Context, user match.UserID) error {
	found, err := s.store.Tournaments(ctx, user)
	for _, t := range found {
		_, stepErr := s.tournaments.Update(ctx, t.ID, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
			return t.Forget(user, now), nil
		})
		err = errors.Join(err, ignore(stepErr, tournament.ErrUnknown))
	}
	return err
}

// eraseRecords erases each of a user's records in servers for which chosen returns true.
func (s *players) eraseRecords(ctx context.Context, user match.UserID, chosen func(standings.Player) bool) error {
	guilds, err := s.store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	_, err = s.apply(ctx, func() (change persistence.Change, _ error) {
		for _, guild := range guilds {
			p, err := s.store.Player(ctx, guild, user)
			if err != nil {
				return change, err
			}
			if chosen(p) {
				change.Delete.Players = append(change.Delete.Players, p)
			}
		}
		if len(change.Delete.Players) == 0 {
			return change, match.ErrNoChange
		}
		return change, nil
	})
	return err
}

// EraseSpent deletes a match that is no longer kept, and the name of any player who has no other match or result in the server.
func (s *players) EraseSpent(ctx context.Context, m match.Match) error {
	change := persistence.Change{Delete: persistence.Records{Matches: []match.Match{m}}}
	for _, user := range m.People() {
		p, err := s.store.Player(ctx, m.Guild, user)
		if err != nil {
			return err
		}
		if p.Revision == 0 || p.HasResults() {
			continue
		}
		found, err := s.games.matchesOf(ctx, m.Guild, user, match.Challenged, match.Playing, match.Finished, match.CalledOff)
		if err != nil {
			return err
		}
		if len(found) > 1 {
			// The record is saved unchanged. If a player's last two matches are erased at once, one commit
			// then conflicts, and its retry sees that the name can go.
			change.Put.Players = append(change.Put.Players, p)
		} else {
			change.Delete.Players = append(change.Delete.Players, p)
		}
	}
	return s.commit(ctx, change)
}
