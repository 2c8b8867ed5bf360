package records

import (
	"context"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

var players = declare(declaration[standings.Player]{
	name: "players", columns: []string{"guild_id", "user_id"}, cached: 2048,
	key:     playerKey,
	indexes: []index[standings.Player]{ranks, standingsIndex, guildPlayers, userPlayers},
})

func playerKey(p *standings.Player) Key { return KeyOf(uint64(p.Guild), uint64(p.User)) }

var ranks = index[standings.Player]{&Index{Name: "ranks", Version: 1}, func(p *standings.Player, add func(key, value Key)) {
	for ladder, s := range p.Ladders {
		if !p.Unlisted {
			add(rankPrefix(p.Guild, p.Season, ladder)+KeyOf(falling(s.Rating.Value), uint64(p.User)), "")
		}
	}
}}

// standingsIndex is ranks with those who need more games kept apart. Its values tell the idle without loading them.
var standingsIndex = index[standings.Player]{&Index{Name: "standings", Version: 1}, func(p *standings.Player, add func(key, value Key)) {
	for ladder, s := range p.Ladders {
		if !p.Unlisted {
			add(rankPrefix(p.Guild, p.Season, ladder)+KeyOf(uint64(min(s.Needs(), 1)), falling(s.Rating.Value), uint64(p.User)), KeyOf(millis(s.Played)))
		}
	}
}}

func rankPrefix(guild match.GuildID, season int, ladder standings.Ladder) Key {
	return KeyOf(uint64(guild), uint64(season)) + Key(ladder) + "\x00"
}

var (
	guildPlayers = orderedBy("guild_players", 1, playerKey)
	userPlayers  = orderedBy("user_players", 1, func(p *standings.Player) Key { return KeyOf(uint64(p.User), uint64(p.Guild)) })
)

// Player implements [persistence.PlayerReader].
func (s Reads) Player(ctx context.Context, guild match.GuildID, user match.UserID) (standings.Player, error) {
	return players.getOr(ctx, s.backend, standings.Player{Guild: guild, User: user})
}

// Ranking implements [persistence.PlayerReader].
func (s Reads) Ranking(ctx context.Context, guild match.GuildID, ladder standings.Ladder, page persistence.Page) ([]standings.Player, error) {
	server, err := s.Server(ctx, guild)
	if err != nil {
		return nil, err
	}
	return players.list(ctx, s.backend, ranks.under(rankPrefix(guild, server.Season, ladder)), page, nil)
}

// Standings implements [persistence.PlayerReader].
func (s Reads) Standings(ctx context.Context, guild match.GuildID, ladder standings.Ladder, now time.Time, page persistence.Page) (found []standings.Player, _ error) {
	server, err := s.Server(ctx, guild)
	r := standingsIndex.under(rankPrefix(guild, server.Season, ladder))
	r.Rows, r.Expect = true, min(page.Offset, MaxBatch)+min(page.Limit, MaxBatch)
	for _, idle := range []bool{false, true} {
		if err != nil || len(found) >= page.Limit {
			break
		}
		err = s.backend.Scan(ctx, r, func(e Entry, load func() *Row) bool {
			if isIdle(e, now) != idle {
				return true
			}
			if row := load(); row.Has(e) {
				page.Offset--
				if page.Offset < 0 {
					found = append(found, *row.Record.Player)
				}
			}
			return len(found) < page.Limit
		})
	}
	return found, err
}

// isIdle reads an entry of standings. A damaged one counts as idle.
func isIdle(e Entry, now time.Time) bool {
	return len(e.Value) != 8 || standings.Standing{Played: fromMillis(e.Value.Number(0))}.Idle(now)
}

// RankedAbove implements [persistence.PlayerReader]. It loads no player.
func (s Reads) RankedAbove(ctx context.Context, guild match.GuildID, ladder standings.Ladder, now time.Time, points int) (n int, _ error) {
	server, err := s.Server(ctx, guild)
	if err != nil {
		return 0, err
	}
	placed := rankPrefix(guild, server.Season, ladder) + KeyOf(0)
	r := Range{Index: standingsIndex.Index, From: placed, To: (placed + KeyOf(falling(float64(points)+0.5))).end(), Expect: MaxBatch}
	err = s.backend.Scan(ctx, r, func(e Entry, _ func() *Row) bool {
		if !isIdle(e, now) {
			n++
		}
		return true
	})
	return n, err
}

// Guilds implements [persistence.PlayerReader].
func (s Reads) Guilds(ctx context.Context, user match.UserID) (guilds []match.GuildID, _ error) {
	for _, i := range []*Index{seats.Index, userPlayers.Index} {
		found, err := i.distinct(ctx, s.backend, KeyOf(uint64(user)))
		if err != nil {
			return nil, err
		}
		for _, guild := range found {
			guilds = append(guilds, match.GuildID(guild))
		}
	}
	slices.Sort(guilds)
	return slices.Compact(guilds), nil
}

var profiles = declare(declaration[prefs.Profile]{
	name: "profiles", columns: []string{"user_id"},
	key:     profileKey,
	indexes: []index[prefs.Profile]{dueProfiles},
})

func profileKey(p *prefs.Profile) Key { return KeyOf(uint64(p.User)) }

var dueProfiles = dueIndex("due_profiles", profileKey, func(p prefs.Profile) time.Time { return p.EraseAt })

// Profile implements [persistence.ProfileReader].
func (s Reads) Profile(ctx context.Context, user match.UserID) (prefs.Profile, error) {
	return profiles.getOr(ctx, s.backend, prefs.Profile{User: user})
}
