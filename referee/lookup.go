package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Seated returns the user's unfinished game in the channel.
func (r *Referee) Seated(ctx context.Context, act match.Act) (match.Match, error) {
	return r.latest(ctx, act, match.Playing)
}

// Latest returns the user's unfinished game in the channel, or else their last finished one there.
func (r *Referee) Latest(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := r.Seated(ctx, act)
	if errors.Is(err, match.ErrNoGame) {
		return r.latest(ctx, act, match.Finished)
	}
	return m, err
}

// Board returns the game to post again: the user's unfinished one in the channel, or else one played out
// against the computer, whose last move they may not have seen.
func (r *Referee) Board(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := r.Latest(ctx, act)
	if err == nil && m.Over() && (!m.Has(match.Computer) || m.Ending != match.PlayedOut) {
		return match.Match{}, match.ErrNoGame
	}
	if err == nil && !m.Over() { // a board is worth showing even if this cannot be saved
		if seen, err := r.update(ctx, m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.SeenBy(act.User, now), nil }); err == nil {
			m = seen
		}
	}
	return m, err
}

func (r *Referee) latest(ctx context.Context, act match.Act, stage match.Stage) (match.Match, error) {
	found, err := r.store.Matches(ctx, persistence.Filter{
		Guild: act.Guild, User: act.User, Stage: stage, Channel: act.Channel, Page: persistence.Page{Limit: 1},
	})
	switch {
	case err != nil:
		return match.Match{}, err
	case len(found) == 0:
		return match.Match{}, match.ErrNoGame
	}
	return r.credit(ctx, found[0])
}

// Ranking returns some of a server's players on a ladder, best first.
func (r *Referee) Ranking(ctx context.Context, guild match.GuildID, ladder match.Ladder, offset, limit int) ([]match.Player, error) {
	return r.store.Ranking(ctx, guild, ladder, persistence.Page{Offset: offset, Limit: limit})
}

// Place returns a listed player's place on a ladder. Those whose ratings read the same share the highest of theirs.
func (r *Referee) Place(ctx context.Context, p match.Player, ladder match.Ladder) (int, error) {
	points := p.Ladders[ladder].Points()
	for page := (persistence.Page{Limit: 16}); ; page = (persistence.Page{Offset: page.Offset + page.Limit, Limit: 4 * page.Limit}) {
		players, err := r.store.Ranking(ctx, p.Guild, ladder, page)
		if i := slices.IndexFunc(players, func(q match.Player) bool { return q.Ladders[ladder].Points() <= points }); i >= 0 {
			return page.Offset + i + 1, err
		}
		if len(players) < page.Limit {
			return page.Offset + len(players) + 1, err
		}
	}
}

// Places returns a player's place on each ladder that lists them.
func (r *Referee) Places(ctx context.Context, p match.Player) (places map[match.Ladder]int, err error) {
	if p.Unlisted {
		return places, nil
	}
	places = make(map[match.Ladder]int, len(p.Ladders))
	for ladder := range p.Ladders {
		if places[ladder], err = r.Place(ctx, p, ladder); err != nil {
			return nil, err
		}
	}
	return places, nil
}

// Stats returns a user's record in the server, and the caller's results against them.
func (r *Referee) Stats(ctx context.Context, act match.Act, user match.UserID) (p match.Player, versus match.Tally, err error) {
	server, err := r.store.Server(ctx, act.Guild)
	if err != nil {
		return p, versus, err
	}
	p, err = r.store.Player(ctx, act.Guild, user)
	if p = p.InSeason(server.Season); err != nil || user == act.User {
		return p, versus, err
	}
	meetings, err := r.store.Meetings(ctx, act.Guild, act.User, user)
	for _, meeting := range meetings {
		versus = versus.Add(meeting.Outcome)
	}
	return p, versus, err
}

// Finished returns a finished game of the act's server: the one given, or else the user's last in the channel.
func (r *Referee) Finished(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	if id == 0 {
		m, err := r.latest(ctx, act, match.Finished)
		if errors.Is(err, match.ErrNoGame) {
			err = match.ErrNoneFinished
		}
		return m, err
	}
	switch m, err := r.Match(ctx, id); {
	case err != nil:
		return m, err
	case m.Guild != act.Guild:
		return match.Match{}, match.ErrUnknownGame
	case m.Stage != match.Finished:
		return m, match.ErrUnfinished
	default:
		return m, nil
	}
}
