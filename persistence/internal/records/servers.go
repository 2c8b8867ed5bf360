package records

import (
	"context"
	"math"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

var servers = declare(declaration[prefs.Server]{
	name: "servers", columns: []string{"guild_id"},
	key:     serverKey,
	indexes: []index[prefs.Server]{allServers},
})

func serverKey(s *prefs.Server) Key { return KeyOf(uint64(s.Guild)) }

var allServers = orderedBy("all_servers", 1, serverKey)

// Server implements [persistence.ServerReader].
func (s Reads) Server(ctx context.Context, guild match.GuildID) (prefs.Server, error) {
	return servers.getOr(ctx, s.backend, prefs.Server{Guild: guild})
}

// Servers implements [persistence.ServerReader].
func (s Reads) Servers(ctx context.Context) ([]prefs.Server, error) {
	return servers.list(ctx, s.backend, allServers.under(""), persistence.Page{Limit: math.MaxInt}, nil)
}

// Residue implements [persistence.ServerReader].
func (s Reads) Residue(ctx context.Context, guild match.GuildID, limit int) (found persistence.Records, err error) {
	prefix, page := KeyOf(uint64(guild)), persistence.Page{Limit: limit}
	if found.Scores, err = scores.list(ctx, s.backend, guildScores.under(prefix), page, nil); err != nil {
		return found, err
	}
	if found.Players, err = players.list(ctx, s.backend, guildPlayers.under(prefix), page, nil); err == nil {
		found.Matches, err = matches.list(ctx, s.backend, guildMatches.under(prefix), page, nil)
	}
	if err == nil {
		found.Tournaments, err = tournaments.list(ctx, s.backend, guildTournaments.under(prefix), page, nil)
	}
	return found, err
}
