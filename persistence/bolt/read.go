package bolt

import (
	"bytes"
	"context"
	"math"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// read runs f in a transaction of its own.
func read[T any](s *Store, f func(*bbolt.Tx) T) (T, error) {
	var result T
	err := guarded(s.db.View, func(tx *bbolt.Tx) error {
		result = f(tx)
		return nil
	})
	return result, err
}

// Match implements [persistence.Store].
func (s *Store) Match(_ context.Context, id match.ID) (m match.Match, err error) {
	err = guarded(s.db.View, func(tx *bbolt.Tx) error {
		m, err = matches.get(tx, keyOf(uint64(id)))
		return err
	})
	return m, err
}

// Matches implements [persistence.Store].
func (s *Store) Matches(_ context.Context, f persistence.Filter) ([]match.Match, error) {
	return read(s, func(tx *bbolt.Tx) []match.Match { return findMatches(tx, f) })
}

func findMatches(tx *bbolt.Tx, f persistence.Filter) (found []match.Match) {
	for k, v := range seatIndex.scan(tx, seatPrefix(f.Guild, f.User, f.Stage)) {
		if len(found) >= f.Limit {
			break
		}
		if f.Channel != 0 && decodeSeat(v).channel != f.Channel {
			continue
		}
		if m, ok := matches.indexed(tx, keyOf(^number(k, -1)), seatIndex, k); ok && f.Offset > 0 {
			f.Offset--
		} else if ok {
			found = append(found, m)
		}
	}
	return found
}

// Meetings implements [persistence.Store].
func (s *Store) Meetings(_ context.Context, guild match.GuildID, user, opponent match.UserID) ([]match.Meeting, error) {
	return read(s, func(tx *bbolt.Tx) (found []match.Meeting) {
		for k, v := range seatIndex.scan(tx, seatPrefix(guild, user, match.Finished)) {
			if e := decodeSeat(v); e.opponent == opponent && e.outcome != match.NoOutcome {
				found = append(found, match.Meeting{Ended: fromMillis(^number(k, -2)), Outcome: e.outcome, Rated: e.rated})
			}
		}
		return found
	})
}

// Due implements [persistence.Store].
func (s *Store) Due(_ context.Context, until time.Time, limit int) ([]persistence.Appointment, error) {
	return read(s, func(tx *bbolt.Tx) (due []persistence.Appointment) {
		for k := range dueIndex.scan(tx, "") {
			if len(due) >= limit || number(k, 0) > millis(until) {
				break
			}
			if m, ok := matches.indexed(tx, keyOf(number(k, 1)), dueIndex, k); ok {
				due = append(due, persistence.Appointment{Match: m.ID, At: fromMillis(number(k, 0))})
			}
		}
		return due
	})
}

// Player implements [persistence.Store].
func (s *Store) Player(_ context.Context, guild match.GuildID, user match.UserID) (match.Player, error) {
	return read(s, func(tx *bbolt.Tx) match.Player { return players.getOr(tx, match.Player{Guild: guild, User: user}) })
}

// Ranking implements [persistence.Store].
func (s *Store) Ranking(_ context.Context, guild match.GuildID, ladder match.Ladder, page persistence.Page) ([]match.Player, error) {
	return read(s, func(tx *bbolt.Tx) (ranked []match.Player) {
		season := servers.getOr(tx, match.Server{Guild: guild}).Season
		for k := range rankIndex.scan(tx, rankPrefix(guild, season, ladder)) {
			if len(ranked) >= page.Limit {
				break
			}
			if p, ok := players.indexed(tx, keyOf(uint64(guild), number(k, -1)), rankIndex, k); ok && page.Offset > 0 {
				page.Offset--
			} else if ok {
				ranked = append(ranked, p)
			}
		}
		return ranked
	})
}

// Profile implements [persistence.Store].
func (s *Store) Profile(_ context.Context, user match.UserID) (match.Profile, error) {
	return read(s, func(tx *bbolt.Tx) match.Profile { return profiles.getOr(tx, match.Profile{User: user}) })
}

// Guilds implements [persistence.Store]. It takes four seeks for each server, however many games there are.
func (s *Store) Guilds(_ context.Context, user match.UserID) ([]match.GuildID, error) {
	return read(s, func(tx *bbolt.Tx) (guilds []match.GuildID) {
		for _, b := range []bucket{seatIndex, playerBucket} { // the keys of both start with guild, user
			c := b.in(tx).Cursor()
			for k, _ := c.First(); k != nil; k, _ = c.Seek([]byte(keyOf(number(k, 0) + 1))) {
				prefix := []byte(keyOf(number(k, 0), uint64(user)))
				if found, _ := c.Seek(prefix); bytes.HasPrefix(found, prefix) {
					guilds = append(guilds, match.GuildID(number(k, 0)))
				}
			}
		}
		slices.Sort(guilds)
		return slices.Compact(guilds)
	})
}

// Server implements [persistence.Store].
func (s *Store) Server(_ context.Context, guild match.GuildID) (match.Server, error) {
	return read(s, func(tx *bbolt.Tx) match.Server { return servers.getOr(tx, match.Server{Guild: guild}) })
}

// Servers implements [persistence.Store].
func (s *Store) Servers(context.Context) ([]match.Server, error) {
	return read(s, func(tx *bbolt.Tx) []match.Server { return servers.list(tx, "", math.MaxInt) })
}

// Residue implements [persistence.Store].
func (s *Store) Residue(_ context.Context, guild match.GuildID, limit int) (persistence.Records, error) {
	return read(s, func(tx *bbolt.Tx) (found persistence.Records) {
		found.Players = players.list(tx, keyOf(uint64(guild)), limit)
		for k := range seatIndex.scan(tx, keyOf(uint64(guild))) {
			if len(found.Matches) >= limit {
				break
			}
			m, ok := matches.indexed(tx, keyOf(^number(k, -1)), seatIndex, k)
			if ok && !slices.ContainsFunc(found.Matches, func(other match.Match) bool { return other.ID == m.ID }) {
				found.Matches = append(found.Matches, m)
			}
		}
		return found
	})
}

// Uptime implements [persistence.Store].
func (s *Store) Uptime(context.Context) (match.Uptime, error) {
	return read(s, func(tx *bbolt.Tx) match.Uptime { return uptime.getOr(tx, match.Uptime{}) })
}
