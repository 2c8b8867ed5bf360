package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/persistence"
)

// servers keeps each server's settings, and erases the data of servers that have removed the bot.
type servers struct {
	*core
	// BeforePurge, if set before the referee runs, updates which servers the bot is in. Nothing is erased unless it succeeds.
	BeforePurge func(context.Context) error
}

// Get returns a server's settings.
func (s *servers) Get(ctx context.Context, guild match.GuildID) (prefs.Server, error) {
	return s.store.Server(ctx, guild)
}

// Locale returns the language of a server's shared messages: the one that its moderators chose, or else its
// Community language. It is empty if there is neither, and away from servers.
func (s *servers) Locale(ctx context.Context, act match.Act) (words.Locale, error) {
	if act.Place.Away() {
		return "", nil
	}
	server, err := s.store.Server(ctx, act.Guild)
	return cmp.Or(server.Language, act.Community), err
}

// Change edits a server's record. The function may be called more than once.
func (s *servers) Change(ctx context.Context, guild match.GuildID, change func(*prefs.Server)) (prefs.Server, error) {
	return s.edit(ctx, guild, func(server *prefs.Server) error { change(server); return nil })
}

func (s *servers) edit(ctx context.Context, guild match.GuildID, change func(*prefs.Server) error) (prefs.Server, error) {
	return edit(ctx, s.core, func() (prefs.Server, error) { return s.store.Server(ctx, guild) }, change,
		func(v prefs.Server) persistence.Records { return persistence.Records{Servers: []prefs.Server{v}} })
}

// ClaimRolePing returns the role to ping for an open challenge, or 0 if the server has none or it was pinged lately.
func (s *servers) ClaimRolePing(ctx context.Context, guild match.GuildID) (role match.RoleID) {
	_, err := s.Change(ctx, guild, func(server *prefs.Server) {
		role = 0
		if server.Role != 0 && s.now().Sub(server.RolePinged) >= prefs.RolePause {
			role, server.RolePinged = server.Role, s.now()
		}
	})
	if err != nil {
		s.warn(ctx, err, "a role was not pinged")
		return 0
	}
	return role
}

// SetMember records that the bot is in a server, or has been removed from it.
func (s *servers) SetMember(ctx context.Context, guild match.GuildID, member bool) error {
	_, err := s.Change(ctx, guild, func(server *prefs.Server) { *server = server.Present(member, s.now()) })
	return err
}

// Joined lists the servers that the bot is recorded as being in.
func (s *servers) Joined(ctx context.Context) (guilds []match.GuildID, err error) {
	all, err := s.store.Servers(ctx)
	for _, server := range all {
		if server.Joined {
			guilds = append(guilds, server.Guild)
		}
	}
	return guilds, err
}

// Keep postpones the erasing of a server that has removed the bot. It is called when someone starts a game
// there, which they can do for as long as the bot's commands stay installed.
func (s *servers) Keep(ctx context.Context, guild match.GuildID) error {
	_, err := s.Change(ctx, guild, func(server *prefs.Server) {
		if !server.Removed.IsZero() {
			server.Removed = s.now()
		}
	})
	return err
}

// Purge erases the data of servers that removed the bot long enough ago.
func (s *servers) Purge(ctx context.Context) error {
	all, err := s.store.Servers(ctx)
	abandoned := slices.DeleteFunc(all, func(server prefs.Server) bool { return !server.Abandoned(s.now()) })
	if len(abandoned) > 0 && s.BeforePurge != nil {
		if err := s.BeforePurge(ctx); err != nil {
			return err
		}
	}
	for _, server := range abandoned {
		err = errors.Join(err, s.applyBatches(ctx, func() (persistence.Change, error) { return s.nextPurge(ctx, server.Guild) }))
	}
	return err
}

// nextPurge plans the next batch of an abandoned server's records to erase. The server's own record goes last.
func (s *servers) nextPurge(ctx context.Context, guild match.GuildID) (change persistence.Change, _ error) {
	server, err := s.store.Server(ctx, guild)
	if err != nil {
		return change, err
	}
	if !server.Abandoned(s.now()) {
		return change, match.ErrNoChange
	}
	change.Delete, err = s.store.Residue(ctx, guild, batchSize)
	if len(change.Delete.Matches)+len(change.Delete.Players)+len(change.Delete.Scores)+len(change.Delete.Tournaments) > 0 {
		change.Put.Servers = []prefs.Server{server} // unchanged, but the commit conflicts if the bot has just been added again
	} else {
		change.Delete.Servers = []prefs.Server{server}
	}
	return change, err
}
