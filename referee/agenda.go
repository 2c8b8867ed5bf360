package referee

import (
	"cmp"
	"context"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Agenda returns part of the list of a user's matches in the server: those that await them, by deadline,
// then the other unfinished ones, then results, latest first.
func (r *Referee) Agenda(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	open, err := r.matchesAt(ctx, act, match.Playing, match.Challenged)
	if err != nil {
		return nil, err
	}
	down, err := r.downtime(ctx)
	if err != nil {
		return nil, err
	}
	for i, m := range open {
		open[i] = m.Credit(down)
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
	results, err := r.Results(ctx, act, max(offset-len(open), 0), limit-len(page))
	return append(page, results...), err
}

// Results returns some of a user's finished games in the server, latest first.
func (r *Referee) Results(ctx context.Context, act match.Act, offset, limit int) ([]match.Match, error) {
	return r.store.Matches(ctx, persistence.Filter{
		Guild: act.Guild, User: act.User, Stage: match.Finished, Page: persistence.Page{Offset: offset, Limit: limit},
	})
}

// matchesAt returns all of the user's matches in the server at some stages.
func (r *Referee) matchesAt(ctx context.Context, act match.Act, stages ...match.Stage) (all []match.Match, err error) {
	for _, stage := range stages {
		found, err := r.store.Matches(ctx, persistence.Filter{Guild: act.Guild, User: act.User, Stage: stage, Page: everything})
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}
