package referee

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// InChannel returns the user's unfinished games in the channel, latest first.
func (g *games) InChannel(ctx context.Context, act match.Act) ([]match.Match, error) {
	return g.list(ctx, inChannel(act), match.Playing, everything)
}

// Meant returns the user's unfinished games in the channel, and whether it is unclear which of them a command means.
// It is unclear if they have several, or if another of their games there ended in the last minute, perhaps while they typed.
func (g *games) Meant(ctx context.Context, act match.Act) (playing []match.Match, unclear bool, err error) {
	if playing, err = g.InChannel(ctx, act); len(playing) != 1 {
		return playing, len(playing) > 1, err
	}
	ended, err := g.lastInChannel(ctx, act, match.Finished)
	return playing, ended.Changed.After(playing[0].Created) && g.now().Sub(ended.Changed) < time.Minute, ignore(err, match.ErrNoGame)
}

// Seated returns the user's unfinished game in the channel. If they have several, the caller should have asked which.
func (g *games) Seated(ctx context.Context, act match.Act) (match.Match, error) {
	return g.lastInChannel(ctx, act, match.Playing)
}

// Latest returns the user's unfinished game in the channel, or else their last finished one there.
func (g *games) Latest(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := g.Seated(ctx, act)
	if errors.Is(err, match.ErrNoGame) {
		return g.lastInChannel(ctx, act, match.Finished)
	}
	return m, err
}

// Board returns the game whose board should be posted again: the user's unfinished game in the channel, or else
// their last one if they may have missed its end, because it could not be shown or was played out against the computer.
func (g *games) Board(ctx context.Context, act match.Act) (match.Match, error) {
	m, err := g.Latest(ctx, act)
	switch {
	case err != nil:
		return m, err
	case !m.Over() || m.Display.Missed:
		return g.Showing(ctx, act, m), nil
	case m.Has(match.Computer) && m.Ending == match.PlayedOut:
		return m, nil
	}
	return match.Match{}, match.ErrNoGame
}

// Finished returns the finished game with the given id, if it may be read from where the act was done.
// With id 0, it returns the user's last finished game in the channel.
func (g *games) Finished(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	if id == 0 {
		m, err := g.lastInChannel(ctx, act, match.Finished)
		if errors.Is(err, match.ErrNoGame) {
			err = match.ErrNoneFinished
		}
		return m, err
	}
	m, err := g.Get(ctx, id)
	switch {
	case err != nil:
		return m, err
	case !act.Reaches(m):
		return match.Match{}, match.ErrUnknownGame
	case m.Stage != match.Finished:
		return m, match.ErrUnfinished
	}
	return m, nil
}

const (
	errNoResultsHere match.Refusal = "refusal.no_results_here"
	errNoResults     match.Refusal = "refusal.no_results"
)

// LastResult returns the user's last finished game in the channel, or else the first that Results lists.
func (g *games) LastResult(ctx context.Context, act match.Act) (match.Match, error) {
	if m, err := g.lastInChannel(ctx, act, match.Finished); !errors.Is(err, match.ErrNoGame) {
		return m, err
	}
	results, err := g.Results(ctx, act, 0, 1)
	switch {
	case err != nil:
		return match.Match{}, err
	case len(results) == 0 && act.Place.Away():
		return match.Match{}, errNoResultsHere
	case len(results) == 0:
		return match.Match{}, errNoResults
	}
	return results[0], nil
}

// Results returns a page of the user's finished games that may be listed where the act was done, latest first.
func (g *games) Results(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	filters, err := g.listable(ctx, act)
	if err != nil {
		return nil, err
	}
	return g.list(ctx, filters, match.Finished, persistence.Page{Offset: offset, Limit: limit})
}

// Waiting returns the games that wait for the user's move and may be listed where the act was done, least time left first.
func (g *games) Waiting(ctx context.Context, act match.Act) ([]match.Match, error) {
	filters, err := g.listable(ctx, act)
	if err != nil {
		return nil, err
	}
	playing, err := g.unfinished(ctx, filters, act.User, match.Playing)
	return slices.DeleteFunc(playing, func(m match.Match) bool { return !m.Awaits(act.User) }), err
}

// unfinished returns the matches at some stages that the filters select. Those that wait for the user come first, and
// each group is by deadline.
func (g *games) unfinished(ctx context.Context, filters []persistence.Filter, user match.UserID, stages ...match.Stage) (all []match.Match, _ error) {
	for _, stage := range stages {
		found, err := g.list(ctx, filters, stage, everything)
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			if m, err = g.credit(ctx, m); err != nil {
				return nil, err
			}
			all = append(all, m)
		}
	}
	group := func(m match.Match) int {
		if m.Awaits(user) {
			return 0
		}
		return 1
	}
	slices.SortFunc(all, func(a, b match.Match) int {
		return cmp.Or(group(a)-group(b), a.Deadline.Compare(b.Deadline), cmp.Compare(a.ID, b.ID))
	})
	return all, nil
}

// ListGames returns a page of the user's matches that may be listed where the act was done. The unfinished ones come
// first, then other people's open challenges in the server, and then finished games, latest first.
func (g *games) ListGames(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	filters, err := g.listable(ctx, act)
	if err != nil {
		return nil, err
	}
	open, err := g.unfinished(ctx, filters, act.User, match.Playing, match.Challenged)
	if err != nil {
		return nil, err
	}
	if !act.Place.Away() {
		seeking, err := g.store.OpenChallenges(ctx, act.Guild, 0, maxOpenChallenges)
		if err != nil {
			return nil, err
		}
		open = append(open, slices.DeleteFunc(seeking, func(m match.Match) bool { return m.Has(act.User) || cardLost(m, g.now()) })...)
	}
	page := open[min(offset, len(open)):min(offset+limit, len(open))]
	results, err := g.list(ctx, filters, match.Finished, persistence.Page{Offset: max(offset-len(open), 0), Limit: limit - len(page)})
	return append(page, results...), err
}

// everything is a page that holds a whole list.
var everything = persistence.Page{Limit: math.MaxInt32}

// matchesOf returns all of a user's matches in one server that are at any of the stages.
func (g *games) matchesOf(ctx context.Context, guild match.GuildID, user match.UserID, stages ...match.Stage) (all []match.Match, _ error) {
	for _, stage := range stages {
		found, err := g.store.Matches(ctx, persistence.Filter{Guild: guild, User: user, Stage: stage, Page: everything})
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// inChannel selects the user's matches in the act's channel. That can take two filters: games begun while the
// bot was in the server are stored under that server, and the others under [match.NoServer].
func inChannel(act match.Act) []persistence.Filter {
	filters := []persistence.Filter{{Guild: act.Guild, User: act.User, Channel: act.Channel}}
	if act.Guild != match.NoServer || act.Place.Kind == match.Visiting {
		filters = append(filters, persistence.Filter{Guild: act.Place.Host, User: act.User, Channel: act.Channel})
	}
	return filters
}

// lastInChannel returns the user's latest match at one stage in the act's channel, or [match.ErrNoGame].
func (g *games) lastInChannel(ctx context.Context, act match.Act, stage match.Stage) (last match.Match, _ error) {
	for _, f := range inChannel(act) {
		f.Stage, f.Limit = stage, 1
		found, err := g.store.Matches(ctx, f)
		if err != nil {
			return match.Match{}, err
		}
		if len(found) > 0 && found[0].Changed.After(last.Changed) {
			last = found[0]
		}
		if last.Stage == match.Playing {
			break
		}
	}
	if last.ID == 0 {
		return last, match.ErrNoGame
	}
	return g.credit(ctx, last)
}

// listable selects the user's matches that may be listed where the act was done. In a server those are the
// server's, in the user's own chat with the bot all of them, and anywhere else only the channel's.
func (g *games) listable(ctx context.Context, act match.Act) ([]persistence.Filter, error) {
	if act.Place.Kind != match.BotChat {
		filters := inChannel(act)
		if !act.Place.Away() {
			filters[0].Channel = 0
		}
		return filters, nil
	}
	guilds, err := g.store.Guilds(ctx, act.User)
	filters := make([]persistence.Filter, len(guilds))
	for i, guild := range guilds {
		filters[i] = persistence.Filter{Guild: guild, User: act.User}
	}
	return filters, err
}

// list returns a page of the matches at one stage that any of the filters selects, latest first.
func (g *games) list(ctx context.Context, filters []persistence.Filter, stage match.Stage, page persistence.Page) (all []match.Match, _ error) {
	for i, f := range slices.Backward(filters) {
		f.Stage, f.Limit = stage, page.Offset+page.Limit
		if i == 0 && len(all) == 0 { // the usual case: there is nothing to merge, so the store can do the paging
			f.Page = page
			return g.store.Matches(ctx, f)
		}
		found, err := g.store.Matches(ctx, f)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	slices.SortFunc(all, func(a, b match.Match) int {
		return cmp.Or(persistence.ListedAt(b).Compare(persistence.ListedAt(a)), cmp.Compare(b.ID, a.ID))
	})
	return all[min(page.Offset, len(all)):min(page.Offset+page.Limit, len(all))], nil
}
