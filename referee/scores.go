package referee

import (
	"context"
	"errors"
	"math"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/prefs"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// batchesPerCommand is how many batches of earlier games a command counts before it answers with an incomplete table.
const batchesPerCommand = 20

// enterScores enters the results of one server's matches in their players' monthly scores, and returns the scores
// that changed, for the caller to commit. Entering a match twice changes nothing.
func (c *core) enterScores(ctx context.Context, matches ...match.Match) (changed []monthly.Score, err error) {
	for _, m := range matches {
		for side, seat := range m.Seats {
			earned, ok := monthly.Earns(m, seat.User)
			if !ok {
				continue
			}
			month, opponent := monthly.MonthOf(m.Changed), m.User(mancala.Side(side).Other())
			if i := slices.IndexFunc(changed, func(s monthly.Score) bool { return s.User == seat.User && s.Month == month }); i >= 0 {
				changed[i], _ = changed[i].Enter(opponent, earned)
				continue
			}
			stored, err := c.store.Score(ctx, m.Guild, month, seat.User)
			if err != nil {
				return nil, err
			}
			if score, entered := stored.Enter(opponent, earned); entered {
				changed = append(changed, score)
			}
		}
	}
	return changed, nil
}

// CountAll calls Count for every server that still needs it.
func (s *months) CountAll(ctx context.Context) error {
	all, err := s.store.Servers(ctx)
	for _, server := range all {
		if !server.Counted && server.Removed.IsZero() && ctx.Err() == nil {
			err = errors.Join(err, s.Count(ctx, server.Guild))
		}
	}
	return err
}

// Count enters in the monthly scores the games that a server stored before it had such scores.
// That is needed once for each server. If it is interrupted, the next call carries on from where it stopped.
func (s *months) Count(ctx context.Context, guild match.GuildID) error {
	_, err := s.count(ctx, guild, math.MaxInt)
	return err
}

// count does at most so many batches of Count, and reports whether the server is now fully counted.
// It can skip unfinished games, because the commit that ends a game also enters its result.
func (s *months) count(ctx context.Context, guild match.GuildID, batches int) (done bool, err error) {
	if guild == match.NoServer { // games outside servers have no monthly race
		return true, nil
	}
	err = s.applyBatches(ctx, func() (change persistence.Change, _ error) {
		server, err := s.store.Server(ctx, guild)
		if err != nil {
			return change, err
		}
		done = server.Counted
		if done || batches == 0 {
			return change, match.ErrNoChange
		}
		batches--
		matches, err := s.store.MatchesAfter(ctx, guild, server.CountedTo, batchSize)
		if err != nil {
			return change, err
		}
		if len(matches) == 0 && server.CountedTo == 0 { // store no record for a server that has never had a game
			done = true
			return change, match.ErrNoChange
		}
		if len(matches) < batchSize {
			server.Counted, server.CountedTo = true, 0
		} else {
			server.CountedTo = matches[batchSize-1].ID
		}
		change.Put.Servers = []prefs.Server{server}
		change.Put.Scores, err = s.enterScores(ctx, matches...)
		return change, err
	})
	return done, err
}

// Forget erases a user's monthly scores, and removes their id from their opponents' scores.
//
// It first finishes Count for the user's servers. A count that was still running could write the id back,
// and a later one could not tell this user's games from those of other forgotten players.
func (s *months) Forget(ctx context.Context, user match.UserID) error {
	guilds, err := s.store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		if err := s.Count(ctx, guild); err != nil {
			return err
		}
	}
	return s.applyBatches(ctx, func() (persistence.Change, error) {
		own, others, err := s.store.ScoresNaming(ctx, user, batchSize)
		if err == nil && len(own)+len(others) == 0 {
			err = match.ErrNoChange
		}
		for i, score := range others {
			others[i] = score.Forget(user)
		}
		return persistence.Change{Put: persistence.Records{Scores: others}, Delete: persistence.Records{Scores: own}}, err
	})
}
