package referee

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

const (
	// The first look for abandoned servers leaves time to hear that the bot has been invited back.
	firstPurge, purgeEvery = 5 * time.Minute, time.Hour
	// purgeBatch keeps each commit of a purge from holding up moves.
	purgeBatch = 100
)

// Server returns a server's settings.
func (r *Referee) Server(ctx context.Context, guild match.GuildID) (match.Server, error) {
	return r.store.Server(ctx, guild)
}

// ChangeServer edits a server's record.
func (r *Referee) ChangeServer(ctx context.Context, guild match.GuildID, change func(*match.Server)) (match.Server, error) {
	return edit(ctx, r, func() (match.Server, error) { return r.store.Server(ctx, guild) }, change,
		func(s match.Server) persistence.Records { return persistence.Records{Servers: []match.Server{s}} })
}

// edit reads a record, changes it and, if that made a difference, commits it.
func edit[R comparable](ctx context.Context, r *Referee, read func() (R, error), change func(*R), put func(R) persistence.Records) (R, error) {
	return retry(func() (R, error) {
		before, err := read()
		after := before
		if change(&after); err != nil || after == before {
			return after, err
		}
		return after, r.store.Commit(ctx, persistence.Change{Put: put(after)})
	})
}

// SetMember records that the bot is in a server, or has been removed from it.
func (r *Referee) SetMember(ctx context.Context, guild match.GuildID, member bool) error {
	_, err := r.ChangeServer(ctx, guild, func(s *match.Server) { *s = s.Present(member, r.now()) })
	return err
}

// Joined lists the servers that the bot was in when it last heard.
func (r *Referee) Joined(ctx context.Context) (guilds []match.GuildID, err error) {
	servers, err := r.store.Servers(ctx)
	for _, s := range servers {
		if s.Joined {
			guilds = append(guilds, s.Guild)
		}
	}
	return guilds, err
}

// keepServer puts a server's purge off when people start games there, as they can with the bot's
// commands installed but the bot itself gone.
func (r *Referee) keepServer(ctx context.Context, guild match.GuildID) error {
	_, err := r.ChangeServer(ctx, guild, func(s *match.Server) {
		if !s.Removed.IsZero() {
			s.Removed = r.now()
		}
	})
	return err
}

// purge erases the data of servers that removed the bot long enough ago.
func (r *Referee) purge(ctx context.Context) (err error) {
	defer recoverAs(&err)
	servers, err := r.store.Servers(ctx)
	for _, s := range servers {
		if s.Abandoned(r.now()) {
			err = errors.Join(err, r.purgeServer(ctx, s.Guild))
		}
	}
	return err
}

func (r *Referee) purgeServer(ctx context.Context, guild match.GuildID) error {
	for {
		s, err := r.store.Server(ctx, guild)
		if err != nil || !s.Abandoned(r.now()) {
			return err
		}
		var change persistence.Change
		if change.Delete, err = r.store.Residue(ctx, guild, purgeBatch); err != nil {
			return err
		}
		// The server's revision stops a batch that crosses the bot's return.
		if len(change.Delete.Matches)+len(change.Delete.Players) > 0 {
			change.Put.Servers = []match.Server{s}
		} else {
			change.Delete.Servers = []match.Server{s}
		}
		if err := r.store.Commit(ctx, change); err != nil && !errors.Is(err, persistence.ErrConflict) {
			return err
		}
	}
}
