package referee

import (
	"context"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

// ladders reads a server's leaderboards by rating, and lets moderators change them.
type ladders struct {
	*core
	servers *servers
}

// Table returns a page of a ladder: the ranked players, best first, and then the rest.
func (l *ladders) Table(ctx context.Context, guild match.GuildID, ladder standings.Ladder, offset, limit int) ([]standings.Row, error) {
	now := l.now()
	listed, err := l.store.Standings(ctx, guild, ladder, now, persistence.Page{Offset: offset, Limit: limit})
	table := make([]standings.Row, len(listed))
	for i, p := range listed {
		e := standings.Row{User: p.User, Name: p.Name, Standing: p.Ladders[ladder]}
		switch {
		case err != nil || !e.Ranked(now):
		case i == 0 && offset > 0: // a tie may have begun on an earlier page
			e.Rank, err = l.rank(ctx, p, ladder, now)
		case i > 0 && e.Points() == table[i-1].Points():
			e.Rank = table[i-1].Rank
		default:
			e.Rank = offset + i + 1
		}
		table[i] = e
	}
	return table, err
}

// rank returns a ranked player's rank on a ladder. Players whose ratings round to the same number share a rank.
func (l *ladders) rank(ctx context.Context, p standings.Player, ladder standings.Ladder, now time.Time) (int, error) {
	above, err := l.store.RankedAbove(ctx, p.Guild, ladder, now, p.Ladders[ladder].Points())
	return above + 1, err
}

// Places returns a player's rank on each ladder that lists them, or 0 where they are listed without a rank.
func (l *ladders) Places(ctx context.Context, p standings.Player) (ranks map[standings.Ladder]int, err error) {
	if p.Unlisted {
		return nil, nil
	}
	now, ranks := l.now(), make(map[standings.Ladder]int, len(p.Ladders))
	for ladder, standing := range p.Ladders {
		if !standing.Ranked(now) {
			ranks[ladder] = 0
		} else if ranks[ladder], err = l.rank(ctx, p, ladder, now); err != nil {
			return nil, err
		}
	}
	return ranks, nil
}

// Stats returns a user's record in the server, and the caller's results against them.
func (l *ladders) Stats(ctx context.Context, act match.Act, user match.UserID) (p standings.Player, versus standings.Tally, err error) {
	server, err := l.store.Server(ctx, act.Guild)
	if err != nil {
		return p, versus, err
	}
	p, err = l.store.Player(ctx, act.Guild, user)
	p = p.InSeason(server.Season)
	if err != nil || user == act.User {
		return p, versus, err
	}
	if act.Place.Away() { // outside servers the record covers all of the user's private chats, so others may not see it
		p = standings.Player{User: user}
	}
	meetings, err := l.store.Meetings(ctx, act.Guild, act.User, user)
	for _, meeting := range meetings {
		versus = versus.Add(meeting.Outcome)
	}
	return p, versus, err
}

// SetListed takes a player off the leaderboard, or puts them back. Their games are rated either way.
// It reports whether they have a rating in the present season.
func (l *ladders) SetListed(ctx context.Context, guild match.GuildID, user match.UserID, listed bool) (rated bool, err error) {
	server, err := l.store.Server(ctx, guild)
	if err != nil {
		return false, err
	}
	_, err = l.apply(ctx, func() (persistence.Change, error) {
		p, err := l.store.Player(ctx, guild, user)
		if err == nil && !p.HasResults() {
			err = match.ErrNoRecord
		}
		rated = len(p.InSeason(server.Season).Ladders) > 0
		p.Unlisted = !listed
		return persistence.Change{Put: persistence.Records{Players: []standings.Player{p}}}, err
	})
	return rated, err
}

// Reset empties the leaderboard by ending the given season. It returns [match.ErrAlreadyReset] if that season is over.
func (l *ladders) Reset(ctx context.Context, guild match.GuildID, season int) error {
	_, err := l.servers.edit(ctx, guild, func(server *prefs.Server) error {
		if server.Season != season {
			return match.ErrAlreadyReset
		}
		server.Season++
		return nil
	})
	return err
}
