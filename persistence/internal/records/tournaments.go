package records

import (
	"context"
	"math"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

var tournaments = declare(declaration[tournament.Tournament]{
	name: "tournaments", columns: []string{"tournament_id"},
	key:     tournamentKey,
	indexes: []index[tournament.Tournament]{liveTournaments, hostedTournaments, userTournaments, guildTournaments, dueTournaments},
})

func tournamentKey(t *tournament.Tournament) Key { return KeyOf(uint64(t.ID)) }

var dueTournaments = dueIndex("due_tournaments", tournamentKey, tournament.Tournament.DueAt)

// liveTournaments holds a channel to one tournament at a time.
var liveTournaments = index[tournament.Tournament]{
	&Index{Name: "live_tournaments", Version: 1, Taken: func(Key) error { return persistence.ErrChannelTaken }},
	func(t *tournament.Tournament, add func(key, value Key)) {
		if t.Live() {
			add(KeyOf(uint64(t.Guild), uint64(t.Channel)), "")
		}
	},
}

// hostedTournaments keeps two of a host's tournaments from having the same ticket, which holds the host to their limit.
var hostedTournaments = index[tournament.Tournament]{
	&Index{Name: "hosted_tournaments", Version: 1, Taken: func(Key) error { return persistence.ErrConflict }},
	func(t *tournament.Tournament, add func(key, value Key)) {
		if t.Ticket > 0 && match.IsPerson(t.Host()) {
			add(KeyOf(uint64(t.Host()), uint64(t.Ticket)), "")
		}
	},
}

var userTournaments = index[tournament.Tournament]{&Index{Name: "user_tournaments", Version: 1}, func(t *tournament.Tournament, add func(key, value Key)) {
	for _, e := range t.Entrants {
		if match.IsPerson(e.User) {
			add(KeyOf(uint64(e.User), uint64(t.ID)), "")
		}
	}
}}

var guildTournaments = orderedBy("guild_tournaments", 1, func(t *tournament.Tournament) Key { return KeyOf(uint64(t.Guild), uint64(t.ID)) })

// Tournament implements [persistence.TournamentReader].
func (s Reads) Tournament(ctx context.Context, id match.ID) (tournament.Tournament, error) {
	return tournaments.get(ctx, s.backend, KeyOf(uint64(id)))
}

// LiveTournament implements [persistence.TournamentReader].
func (s Reads) LiveTournament(ctx context.Context, guild match.GuildID, channel match.ChannelID) (tournament.Tournament, error) {
	found, err := tournaments.list(ctx, s.backend, liveTournaments.under(KeyOf(uint64(guild), uint64(channel))), persistence.Page{Limit: 1}, nil)
	if err != nil {
		return tournament.Tournament{}, err
	} else if len(found) == 0 {
		return tournament.Tournament{}, persistence.ErrNotFound
	}
	return found[0], nil
}

// Tournaments implements [persistence.TournamentReader].
func (s Reads) Tournaments(ctx context.Context, user match.UserID) ([]tournament.Tournament, error) {
	return tournaments.list(ctx, s.backend, userTournaments.under(KeyOf(uint64(user))), persistence.Page{Limit: math.MaxInt}, nil)
}
