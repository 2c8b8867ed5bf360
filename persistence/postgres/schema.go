package postgres

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// table describes one that the migrations make. A table of records has the columns revision and record
// after its key. An index is a table too, whose rows start with the key of the record they follow from.
type table struct {
	name    string
	key     []string
	rest    []string
	indexes []*table
}

var (
	recordColumns = []string{"revision", "record"}

	uptimeTable  = &table{"uptime", []string{"id"}, recordColumns, nil}
	serverTable  = &table{"servers", []string{"guild_id"}, recordColumns, nil}
	profileTable = &table{"profiles", []string{"user_id"}, recordColumns, nil}
	playerTable  = &table{"players", []string{"guild_id", "user_id"}, recordColumns, []*table{rankIndex}}
	matchTable   = &table{"matches", []string{"match_id"}, recordColumns, []*table{seatIndex, dueIndex}}

	rankIndex = &table{name: "ranks", key: []string{"guild_id", "user_id", "ladder"}, rest: []string{"season", "rating"}}
	dueIndex  = &table{name: "appointments", key: []string{"match_id"}, rest: []string{"due_at"}}
	seatIndex = &table{name: "seats", key: []string{"match_id", "user_id"},
		rest: []string{"guild_id", "channel_id", "stage", "listed_at", "opponent_id", "outcome", "rated"}}

	// tables has each index after the records that it refers to.
	tables = []*table{uptimeTable, serverTable, profileTable, playerTable, matchTable, rankIndex, dueIndex, seatIndex}
)

func (t *table) columns() []string { return slices.Concat(t.key, t.rest) }

// row holds a table's values in the types that pgx reads them back as.
type row = []any

// key is a record's. Only a player's has a second number.
type key [2]int64

func (t *table) keyRow(k key) row { return row{k[0], k[1]}[:len(t.key)] }

// hasKey is the condition that the first parameters are a record's key.
func (t *table) hasKey() string { return tuple(t.key) + " = " + parameters(1, len(t.key)) }

func tuple(items []string) string { return "(" + strings.Join(items, ", ") + ")" }

func parameters(first, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprint("$", first+i)
	}
	return tuple(items)
}

// entries are the rows that a record calls for in each index.
type entries map[*table][]row

type record interface{ Validate() error }

// kind is how one type of record is stored.
type kind[R record] struct {
	*table
	keyOf    func(R) key
	revision func(*R) *uint64
	entries  func(R) entries
}

var (
	uptime = kind[match.Uptime]{uptimeTable,
		func(match.Uptime) key { return key{} },
		func(u *match.Uptime) *uint64 { return &u.Revision }, noEntries[match.Uptime]}
	servers = kind[match.Server]{serverTable,
		func(s match.Server) key { return key{int64(s.Guild)} },
		func(s *match.Server) *uint64 { return &s.Revision }, noEntries[match.Server]}
	profiles = kind[match.Profile]{profileTable,
		func(p match.Profile) key { return key{int64(p.User)} },
		func(p *match.Profile) *uint64 { return &p.Revision }, noEntries[match.Profile]}
	players = kind[match.Player]{playerTable,
		func(p match.Player) key { return key{int64(p.Guild), int64(p.User)} },
		func(p *match.Player) *uint64 { return &p.Revision }, playerEntries}
	matches = kind[match.Match]{matchTable,
		func(m match.Match) key { return key{int64(m.ID)} },
		func(m *match.Match) *uint64 { return &m.Revision }, matchEntries}
)

func noEntries[R record](R) entries { return nil }

func matchEntries(m match.Match) entries {
	e := entries{}
	for i, seat := range m.Seats {
		if side := mancala.Side(i); match.IsPerson(seat.User) {
			e[seatIndex] = append(e[seatIndex], row{
				int64(m.ID), int64(seat.User), int64(m.Guild), int64(m.Channel), string(m.Stage),
				persistence.ListedAt(m).UnixMilli(), int64(m.User(side.Other())), int64(m.Outcome(side)), m.Rated(),
			})
		}
	}
	if at := m.DueAt(); !at.IsZero() {
		e[dueIndex] = []row{{int64(m.ID), at.UnixMilli()}}
	}
	return e
}

// seat is the part of a row of seatIndex that only one game in play may have.
type seat struct{ guild, channel, user int64 }

func seatOf(r row) seat { return seat{r[2].(int64), r[3].(int64), r[1].(int64)} }

func (s seat) taken() error { return persistence.SeatTakenError{User: match.UserID(s.user)} }

func playerEntries(p match.Player) entries {
	if p.Unlisted {
		return nil
	}
	e := entries{}
	for ladder, s := range p.Ladders {
		e[rankIndex] = append(e[rankIndex], row{int64(p.Guild), int64(p.User), string(ladder), int64(p.Season), s.Rating.Value})
	}
	return e
}

func fromMillis(n int64) time.Time { return time.UnixMilli(n).UTC() }

// stored is a row of a table of records.
type stored struct {
	key      key
	revision int64
	data     []byte
}

// targets returns where to scan the table's columns.
func (t *table) targets(s *stored) []any {
	return append([]any{&s.key[0], &s.key[1]}[:len(t.key)], &s.revision, &s.data)
}

func (t *table) describe(k key) string {
	if len(t.key) == 2 {
		return fmt.Sprintf("%s, server %d, user %d", t.name, k[0], k[1])
	}
	return fmt.Sprintf("%s, id %d", t.name, k[0])
}

// decode fails only with ErrDamaged.
func (k kind[R]) decode(s stored) (R, error) {
	var r, none R
	err := json.Unmarshal(s.data, &r)
	if err == nil {
		err = r.Validate()
	}
	if err == nil && (k.keyOf(r) != s.key || int64(*k.revision(&r)) != s.revision) {
		err = errors.New("it is stored under another key or revision")
	}
	if err != nil {
		return none, fmt.Errorf("%w in %s: %w", persistence.ErrDamaged, k.describe(s.key), err)
	}
	return r, nil
}
