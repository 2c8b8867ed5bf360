package games

import (
	"cmp"
	"context"
	"math"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// inChannel selects the user's matches in the act's channel. If its server has added or removed the bot,
// some belong to that server and some to none.
func inChannel(act match.Act) []persistence.Filter {
	filters := []persistence.Filter{{Guild: act.Guild, User: act.User, Channel: act.Channel}}
	if act.Guild != match.NoServer || act.Place.Kind == match.Visiting {
		filters = append(filters, persistence.Filter{Guild: act.Place.Host, User: act.User, Channel: act.Channel})
	}
	return filters
}

// inSight selects the user's matches that may be listed where the act was done: the server's in a server,
// all of them in the user's own chat with the bot, and anywhere else only the channel's.
func (s *Service) inSight(ctx context.Context, act match.Act) ([]persistence.Filter, error) {
	if act.Place.Kind != match.BotChat {
		filters := inChannel(act)
		if !act.Place.Away() {
			filters[0].Channel = 0
		}
		return filters, nil
	}
	guilds, err := s.steps.Store.Guilds(ctx, act.User)
	filters := make([]persistence.Filter, len(guilds))
	for i, guild := range guilds {
		filters[i] = persistence.Filter{Guild: guild, User: act.User}
	}
	return filters, err
}

// merged returns a page of the matches at one stage that any of the filters selects, latest first.
func (s *Service) merged(ctx context.Context, filters []persistence.Filter, stage match.Stage, page persistence.Page) (all []match.Match, _ error) {
	for i, f := range slices.Backward(filters) {
		f.Stage, f.Limit = stage, page.Offset+page.Limit
		if i == 0 && len(all) == 0 { // as is usual, so the store can skip the earlier pages
			f.Page = page
			return s.steps.Store.Matches(ctx, f)
		}
		found, err := s.steps.Store.Matches(ctx, f)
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

// latest returns the user's last match at a stage in the channel.
func (s *Service) latest(ctx context.Context, act match.Act, stage match.Stage) (last match.Match, _ error) {
	for _, f := range inChannel(act) {
		f.Stage, f.Limit = stage, 1
		found, err := s.steps.Store.Matches(ctx, f)
		if err != nil {
			return match.Match{}, err
		}
		if len(found) > 0 && found[0].Changed.After(last.Changed) {
			last = found[0]
		}
		if last.Stage == match.Playing { // a user has only one
			break
		}
	}
	if last.ID == 0 {
		return last, match.ErrNoGame
	}
	return s.steps.Credit(ctx, last)
}

// ListGames returns part of the list of a user's matches that are in sight: those that await them, by deadline,
// then the other unfinished ones, then results, latest first.
func (s *Service) ListGames(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	filters, err := s.inSight(ctx, act)
	if err != nil {
		return nil, err
	}
	var open []match.Match
	for _, stage := range []match.Stage{match.Playing, match.Challenged} {
		found, err := s.merged(ctx, filters, stage, persistence.Page{Limit: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			if m, err = s.steps.Credit(ctx, m); err != nil {
				return nil, err
			}
			open = append(open, m)
		}
	}
	rank := func(m match.Match) int {
		if m.Awaits(act.User) {
			return 0
		}
		return 1
	}
	slices.SortFunc(open, func(a, b match.Match) int {
		return cmp.Or(rank(a)-rank(b), a.Deadline.Compare(b.Deadline), cmp.Compare(a.ID, b.ID))
	})
	page := open[min(offset, len(open)):min(offset+limit, len(open))]
	results, err := s.merged(ctx, filters, match.Finished, persistence.Page{Offset: max(offset-len(open), 0), Limit: limit - len(page)})
	return append(page, results...), err
}

// Results returns some of a user's finished games that are in sight, latest first.
func (s *Service) Results(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	filters, err := s.inSight(ctx, act)
	if err != nil {
		return nil, err
	}
	return s.merged(ctx, filters, match.Finished, persistence.Page{Offset: offset, Limit: limit})
}
