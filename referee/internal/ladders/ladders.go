// Package ladders owns who stands where.
package ladders

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/referee/internal/servers"
	"mancalabot/referee/internal/steps"
)

// Service reads and moderates a server's ladders.
type Service struct {
	steps   *steps.Runner
	servers *servers.Service
}

// New returns the service.
func New(runner *steps.Runner, servers *servers.Service) *Service { return &Service{runner, servers} }

// Table returns some lines of a ladder: the ranked, best first, and then the rest.
func (s *Service) Table(ctx context.Context, guild match.GuildID, ladder standings.Ladder, offset, limit int) ([]standings.Row, error) {
	now := s.steps.Now()
	players, err := s.steps.Store.Standings(ctx, guild, ladder, now, persistence.Page{Offset: offset, Limit: limit})
	table := make([]standings.Row, len(players))
	for i, p := range players {
		e := standings.Row{User: p.User, Name: p.Name, Standing: p.Ladders[ladder]}
		switch {
		case err != nil || !e.Ranked(now):
		case i == 0 && offset > 0: // a tie may have begun on an earlier page
			e.Rank, err = s.place(ctx, p, ladder, now)
		case i > 0 && e.Points() == table[i-1].Points():
			e.Rank = table[i-1].Rank
		default:
			e.Rank = offset + i + 1
		}
		table[i] = e
	}
	return table, err
}

// place returns a ranked player's place on a ladder. Those whose ratings read the same share the highest of theirs.
func (s *Service) place(ctx context.Context, p standings.Player, ladder standings.Ladder, now time.Time) (int, error) {
	above, err := s.steps.Store.RankedAbove(ctx, p.Guild, ladder, now, p.Ladders[ladder].Points())
	return above + 1, err
}

// Places returns a player's place on each ladder that lists them, or 0 where they have no rank.
func (s *Service) Places(ctx context.Context, p standings.Player) (places map[standings.Ladder]int, err error) {
	if p.Unlisted {
		return places, nil
	}
	now, places := s.steps.Now(), make(map[standings.Ladder]int, len(p.Ladders))
	for ladder, standing := range p.Ladders {
		if !standing.Ranked(now) {
			places[ladder] = 0
		} else if places[ladder], err = s.place(ctx, p, ladder, now); err != nil {
			return nil, err
		}
	}
	return places, nil
}

// Stats returns a user's record in the server, and the caller's results against them.
func (s *Service) Stats(ctx context.Context, act match.Act, user match.UserID) (p standings.Player, versus standings.Tally, err error) {
	server, err := s.steps.Store.Server(ctx, act.Guild)
	if err != nil {
		return p, versus, err
	}
	p, err = s.steps.Store.Player(ctx, act.Guild, user)
	if p = p.InSeason(server.Season); err != nil || user == act.User {
		return p, versus, err
	}
	if act.Place.Away() { // the record sums up chats that the caller is not in
		p = standings.Player{User: user}
	}
	meetings, err := s.steps.Store.Meetings(ctx, act.Guild, act.User, user)
	for _, meeting := range meetings {
		versus = versus.Add(meeting.Outcome)
	}
	return p, versus, err
}

// SetListed takes a player off the leaderboard, or puts them back. Their ratings are kept up either way.
// It reports whether they have a rating to be listed with.
func (s *Service) SetListed(ctx context.Context, guild match.GuildID, user match.UserID, listed bool) (ranked bool, err error) {
	server, err := s.steps.Store.Server(ctx, guild)
	if err != nil {
		return false, err
	}
	p, err := steps.Retry(func() (standings.Player, error) {
		p, err := s.steps.Store.Player(ctx, guild, user)
		switch {
		case err != nil:
			return p, err
		case !p.HasResults():
			return p, match.ErrNoRecord
		}
		p.Unlisted = !listed
		return p, s.steps.Store.Commit(ctx, persistence.Change{Put: persistence.Records{Players: []standings.Player{p}}})
	})
	return len(p.InSeason(server.Season).Ladders) > 0, err
}

// Reset empties the leaderboard by ending the given season, unless that has been done.
func (s *Service) Reset(ctx context.Context, guild match.GuildID, season int) error {
	var ended bool
	_, err := s.servers.Change(ctx, guild, func(server *prefs.Server) {
		if ended = server.Season == season; ended {
			server.Season++
		}
	})
	if err == nil && !ended {
		return match.ErrAlreadyReset
	}
	return err
}
