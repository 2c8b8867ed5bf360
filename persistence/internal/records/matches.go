package records

import (
	"context"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

var matches = declare(declaration[match.Match]{
	name: "matches", columns: []string{"match_id"}, cached: 512,
	asRead: func(m *match.Match) {
		m.Seats[mancala.A].Name, m.Seats[mancala.B].Name = "", ""
		m.Display.ToDelete = append([]match.MessageID(nil), m.Display.ToDelete...)
	},
	key:     matchKey,
	indexes: []index[match.Match]{seats, takenSeats, openChallenges, guildMatches, dueMatches},
})

func matchKey(m *match.Match) Key { return KeyOf(uint64(m.ID)) }

var dueMatches = dueIndex("due", matchKey, match.Match.DueAt)

// seats lists a user's matches. Its values hold enough to filter them and count results without loading them.
var seats = index[match.Match]{&Index{Name: "seats", Version: 2}, func(m *match.Match, add func(key, value Key)) {
	for i, seat := range m.Seats {
		if match.IsPerson(seat.User) {
			side := mancala.Side(i)
			flags := []byte{byte(m.Scored().Outcome(side)), 0}
			if m.Rated() && m.Result != match.NoResult {
				flags[1] = 1
			}
			add(seatPrefix(seat.User, m.Guild, m.Stage)+KeyOf(^millis(persistence.ListedAt(*m)), ^uint64(m.ID)),
				KeyOf(uint64(m.Channel), uint64(m.User(side.Other())))+Key(flags))
		}
	}
}}

var stageCodes = map[match.Stage]Key{match.Challenged: "c", match.Playing: "p", match.Finished: "f", match.CalledOff: "x"}

func seatPrefix(user match.UserID, guild match.GuildID, stage match.Stage) Key {
	return KeyOf(uint64(user), uint64(guild)) + stageCodes[stage]
}

// takenSeats holds two people, or a person and the computer, to one game in a channel. A tournament's games come on top.
var takenSeats = index[match.Match]{
	&Index{Name: "taken_seats", Version: 2, Taken: func(k Key) error { return persistence.SeatTakenError{User: match.UserID(k.Number(-1))} }},
	func(m *match.Match, add func(key, value Key)) {
		if a, b := m.Seats[0].User, m.Seats[1].User; m.Stage == match.Playing && m.Tournament == 0 {
			add(KeyOf(uint64(m.Guild), uint64(m.Channel), uint64(min(a, b)), uint64(max(a, b))), "")
		}
	},
}

// openChallenges lists the challenges that anyone may accept, by server and channel, oldest first.
var openChallenges = index[match.Match]{&Index{Name: "open_challenges", Version: 1}, func(m *match.Match, add func(key, value Key)) {
	if m.Stage == match.Challenged && m.Has(match.Anyone) {
		add(KeyOf(uint64(m.Guild), uint64(m.Channel), uint64(m.ID)), "")
	}
}}

// guildMatches lists a server's matches that have a person in them.
var guildMatches = index[match.Match]{&Index{Name: "guild_matches", Version: 1}, func(m *match.Match, add func(key, value Key)) {
	if len(m.People()) > 0 {
		add(KeyOf(uint64(m.Guild), uint64(m.ID)), "")
	}
}}

// Match implements [persistence.MatchReader].
func (s Reads) Match(ctx context.Context, id match.ID) (match.Match, error) {
	return matches.get(ctx, s.backend, KeyOf(uint64(id)))
}

// Matches implements [persistence.MatchReader].
func (s Reads) Matches(ctx context.Context, f persistence.Filter) ([]match.Match, error) {
	r := seats.under(seatPrefix(f.User, f.Guild, f.Stage))
	if f.Channel != 0 {
		r.Holding = KeyOf(uint64(f.Channel))
	}
	return matches.list(ctx, s.backend, r, f.Page, func(m *match.Match) bool { return f.Channel == 0 || m.Channel == f.Channel })
}

// OpenChallenges implements [persistence.MatchReader].
func (s Reads) OpenChallenges(ctx context.Context, guild match.GuildID, channel match.ChannelID, limit int) ([]match.Match, error) {
	prefix := KeyOf(uint64(guild))
	if channel != 0 {
		prefix += KeyOf(uint64(channel))
	}
	return matches.list(ctx, s.backend, openChallenges.under(prefix), persistence.Page{Limit: limit}, nil)
}

// Meetings implements [persistence.MatchReader].
func (s Reads) Meetings(ctx context.Context, guild match.GuildID, user, opponent match.UserID) (found []match.Meeting, err error) {
	r := seats.under(seatPrefix(user, guild, match.Finished))
	r.Holding, r.Expect = KeyOf(uint64(opponent)), MaxBatch
	err = s.backend.Scan(ctx, r, func(e Entry, _ func() *Row) bool {
		if v := e.Value; len(v) == 18 && v.Number(1) == uint64(opponent) && match.Outcome(v[16]) != match.NoOutcome {
			found = append(found, match.Meeting{Ended: fromMillis(^e.Key.Number(-2)), Outcome: match.Outcome(v[16]), Rated: v[17] == 1})
		}
		return true
	})
	return found, err
}

// Due implements [persistence.MatchReader].
func (s Reads) Due(ctx context.Context, until time.Time, limit int) (due []persistence.Appointment, _ error) {
	found, err := matches.listDue(ctx, s.backend, dueMatches, until, limit)
	for _, m := range found {
		due = append(due, persistence.Appointment{Match: m.ID, At: fromMillis(millis(m.DueAt()))})
	}
	if err != nil {
		return nil, err
	}
	others, err := tournaments.listDue(ctx, s.backend, dueTournaments, until, limit)
	for _, t := range others {
		due = append(due, persistence.Appointment{Match: t.ID, At: fromMillis(millis(t.DueAt())), Tournament: true})
	}
	if err != nil {
		return nil, err
	}
	erasures, err := profiles.listDue(ctx, s.backend, dueProfiles, until, limit)
	for _, p := range erasures {
		due = append(due, persistence.Appointment{Erase: p.User, At: p.EraseAt})
	}
	slices.SortStableFunc(due, func(a, b persistence.Appointment) int { return a.At.Compare(b.At) })
	return due[:min(len(due), limit)], err
}
