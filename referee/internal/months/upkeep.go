package months

import (
	"context"
	"errors"
	"math"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

const (
	// batch keeps each commit from holding up moves.
	batch = 100
	// batchesWhileAsked is how much counting a command waits for.
	batchesWhileAsked = 20
)

// CountAll counts the earlier games of every server that has yet to have that done.
func (s *Service) CountAll(ctx context.Context) (err error) {
	defer steps.RecoverAs(&err)
	servers, err := s.steps.Store.Servers(ctx)
	for _, server := range servers {
		if !server.Counted && server.Removed.IsZero() && ctx.Err() == nil {
			err = errors.Join(err, s.Count(ctx, server.Guild))
		}
	}
	return err
}

// Count enters a server's stored games in their months. That is done once, and goes on from where it was stopped.
func (s *Service) Count(ctx context.Context, guild match.GuildID) error {
	_, err := s.count(ctx, guild, math.MaxInt)
	return err
}

func (s *Service) count(ctx context.Context, guild match.GuildID, batches int) (done bool, err error) {
	done = guild == match.NoServer // which has no months, and no record to keep count in
	for ; batches > 0 && !done; batches-- {
		// A conflict means that someone else got on, with a game or with this very count.
		if done, err = s.countBatch(ctx, guild); errors.Is(err, persistence.ErrConflict) {
			done = false
		} else if err != nil {
			return false, err
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
	}
	return done, nil
}

// countBatch may pass over an unfinished game, as the commit that ends it enters it.
func (s *Service) countBatch(ctx context.Context, guild match.GuildID) (done bool, _ error) {
	server, err := s.steps.Store.Server(ctx, guild)
	if err != nil || server.Counted {
		return server.Counted, err
	}
	matches, err := s.steps.Store.MatchesAfter(ctx, guild, server.CountedTo, batch)
	if err != nil || len(matches) == 0 && server.CountedTo == 0 {
		return true, err
	}
	scores, err := s.steps.Score(ctx, matches...)
	if err != nil {
		return false, err
	}
	if server.Counted, server.CountedTo = len(matches) < batch, 0; !server.Counted {
		server.CountedTo = matches[batch-1].ID
	}
	return server.Counted, s.steps.Store.Commit(ctx, persistence.Change{Put: persistence.Records{Servers: []prefs.Server{server}, Scores: scores}})
}

// Forget erases a user's scores, and their id from those of their opponents. It first has their servers
// counted, while the games still tell one opponent from another, so that no later count can bring the id back.
func (s *Service) Forget(ctx context.Context, user match.UserID) error {
	guilds, err := s.steps.Store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		if err := s.Count(ctx, guild); err != nil {
			return err
		}
	}
	for {
		own, others, err := s.steps.Store.ScoresNaming(ctx, user, batch)
		if err != nil || len(own)+len(others) == 0 {
			return err
		}
		for i, score := range others {
			others[i] = score.Forget(user)
		}
		change := persistence.Change{Put: persistence.Records{Scores: others}, Delete: persistence.Records{Scores: own}}
		if err := s.steps.Store.Commit(ctx, change); err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}
