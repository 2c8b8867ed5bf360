// Package servers owns each server's settings, and erasing the data of those that removed the bot.
package servers

import (
	"context"
	"errors"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

// Service keeps a server's record.
type Service struct {
	// BeforePurge, if set before the referee runs, brings the memberships up to date. Nothing is erased unless it succeeds.
	BeforePurge func(context.Context) error

	steps *steps.Runner
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{steps: runner} }

// Get returns a server's settings.
func (s *Service) Get(ctx context.Context, guild match.GuildID) (prefs.Server, error) {
	return s.steps.Store.Server(ctx, guild)
}

// Change edits a server's record.
func (s *Service) Change(ctx context.Context, guild match.GuildID, change func(*prefs.Server)) (prefs.Server, error) {
	return steps.Edit(ctx, s.steps, func() (prefs.Server, error) { return s.steps.Store.Server(ctx, guild) }, change,
		func(server prefs.Server) persistence.Records {
			return persistence.Records{Servers: []prefs.Server{server}}
		})
}

// SetMember records that the bot is in a server, or has been removed from it.
func (s *Service) SetMember(ctx context.Context, guild match.GuildID, member bool) error {
	_, err := s.Change(ctx, guild, func(server *prefs.Server) { *server = server.Present(member, s.steps.Now()) })
	return err
}

// Joined lists the servers that the bot was in when it last heard.
func (s *Service) Joined(ctx context.Context) (guilds []match.GuildID, err error) {
	servers, err := s.steps.Store.Servers(ctx)
	for _, server := range servers {
		if server.Joined {
			guilds = append(guilds, server.Guild)
		}
	}
	return guilds, err
}

// Keep puts a server's purge off when people start games there, as they can with the bot's
// commands installed but the bot itself gone.
func (s *Service) Keep(ctx context.Context, guild match.GuildID) error {
	_, err := s.Change(ctx, guild, func(server *prefs.Server) {
		if !server.Removed.IsZero() {
			server.Removed = s.steps.Now()
		}
	})
	return err
}

// purgeBatch keeps each commit of a purge from holding up moves.
const purgeBatch = 100

// Purge erases the data of servers that removed the bot long enough ago.
func (s *Service) Purge(ctx context.Context) (err error) {
	defer steps.RecoverAs(&err)
	servers, err := s.steps.Store.Servers(ctx)
	servers = slices.DeleteFunc(servers, func(server prefs.Server) bool { return !server.Abandoned(s.steps.Now()) })
	if len(servers) > 0 && s.BeforePurge != nil {
		if err := s.BeforePurge(ctx); err != nil {
			return err
		}
	}
	for _, server := range servers {
		err = errors.Join(err, s.purgeServer(ctx, server.Guild))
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
		if len(change.Delete.Matches)+len(change.Delete.Players)+len(change.Delete.Scores)+len(change.Delete.Tournaments) > 0 {
			change.Put.Servers = []prefs.Server{server}
		} else {
			change.Delete.Servers = []prefs.Server{server}
		}
		if err := s.steps.Store.Commit(ctx, change); err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}
