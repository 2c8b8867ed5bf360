package servers

import (
	"context"
	"errors"

	"mancalabot/internal/match"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

// purgeBatch keeps each commit of a purge from holding up moves.
const purgeBatch = 100

// Purge erases the data of servers that removed the bot long enough ago.
func (s *Service) Purge(ctx context.Context) (err error) {
	defer steps.RecoverAs(&err)
	servers, err := s.steps.Store.Servers(ctx)
	for _, server := range servers {
		if server.Abandoned(s.steps.Now()) {
			err = errors.Join(err, s.purgeServer(ctx, server.Guild))
		}
	}
	return err
}

func (s *Service) purgeServer(ctx context.Context, guild match.GuildID) error {
	for {
		server, err := s.steps.Store.Server(ctx, guild)
		if err != nil || !server.Abandoned(s.steps.Now()) {
			return err
		}
		var change persistence.Change
		if change.Delete, err = s.steps.Store.Residue(ctx, guild, purgeBatch); err != nil {
			return err
		}
		// The server's revision stops a batch that crosses the bot's return.
		if len(change.Delete.Matches)+len(change.Delete.Players) > 0 {
			change.Put.Servers = []match.Server{server}
		} else {
			change.Delete.Servers = []match.Server{server}
		}
		if err := s.steps.Store.Commit(ctx, change); err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}
