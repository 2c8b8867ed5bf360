package bolt

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

type bucket string

// The buckets, with their keys. Numbers are 8 bytes, big-endian, and times are Unix milliseconds.
const (
	metaBucket    bucket = "mancalabot" // "format", "migrations", "uptime"
	matchBucket   bucket = "matches"    // match
	playerBucket  bucket = "players"    // guild, user
	profileBucket bucket = "profiles"   // user
	serverBucket  bucket = "servers"    // guild

	// Indexes hold nothing that the records do not.
	seatIndex bucket = "seats" // guild, user, stage, time inverted, match inverted -> seatEntry
	dueIndex  bucket = "due"   // time, match
	rankIndex bucket = "ranks" // guild, season, ladder, 0, rating inverted, user
)

var formatKey, migrationsKey = []byte("format"), []byte("migrations")

func (b bucket) bytes() []byte                 { return []byte(b) }
func (b bucket) in(tx *bbolt.Tx) *bbolt.Bucket { return tx.Bucket(b.bytes()) }

var matches = table[match.Match]{
	bucket:   matchBucket,
	key:      func(m match.Match) key { return keyOf(uint64(m.ID)) },
	revision: func(m *match.Match) *uint64 { return &m.Revision },
	entries:  matchEntries,
	memo:     new(memo[match.Match]),
}

var players = table[match.Player]{
	memo:     new(memo[match.Player]),
	bucket:   playerBucket,
	key:      func(p match.Player) key { return keyOf(uint64(p.Guild), uint64(p.User)) },
	revision: func(p *match.Player) *uint64 { return &p.Revision },
	entries:  playerEntries,
}

var profiles = table[match.Profile]{
	bucket:   profileBucket,
	key:      func(p match.Profile) key { return keyOf(uint64(p.User)) },
	revision: func(p *match.Profile) *uint64 { return &p.Revision },
}

var servers = table[match.Server]{
	bucket:   serverBucket,
	key:      func(s match.Server) key { return keyOf(uint64(s.Guild)) },
	revision: func(s *match.Server) *uint64 { return &s.Revision },
}

var uptime = table[match.Uptime]{
	bucket:   metaBucket,
	key:      func(match.Uptime) key { return "uptime" },
	revision: func(u *match.Uptime) *uint64 { return &u.Revision },
}

// key is a key or the start of one. As a string it can be compared, and extended without aliasing.
type key string

func keyOf(numbers ...uint64) key {
	b := make([]byte, 0, 24)
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint64(b, n)
	}
	return key(b)
}

// number reads the i-th number of a key or value, counting from its end if i is negative.
func number(b []byte, i int) uint64 {
	if i < 0 {
		return binary.BigEndian.Uint64(b[len(b)+8*i:])
	}
	return binary.BigEndian.Uint64(b[8*i:])
}

func millis(t time.Time) uint64     { return uint64(max(0, t.UnixMilli())) }
func fromMillis(n uint64) time.Time { return time.UnixMilli(int64(n)).UTC() }

// entry is one row of an index.
type entry struct {
	index bucket
	key   key
	value string
}

var stageCodes = map[match.Stage]key{match.Challenged: "c", match.Playing: "p", match.Finished: "f", match.CalledOff: "x"}

func seatPrefix(guild match.GuildID, user match.UserID, stage match.Stage) key {
	return keyOf(uint64(guild), uint64(user)) + stageCodes[stage]
}

// seatEntry holds enough of a match to filter a user's games and count results without loading them.
type seatEntry struct {
	channel  match.ChannelID
	opponent match.UserID
	outcome  match.Outcome
	rated    bool
}

func (e seatEntry) encode() string {
	flags := []byte{byte(e.outcome), 0}
	if e.rated {
		flags[1] = 1
	}
	return string(keyOf(uint64(e.channel), uint64(e.opponent))) + string(flags)
}

func decodeSeat(v []byte) seatEntry {
	return seatEntry{match.ChannelID(number(v, 0)), match.UserID(number(v, 1)), match.Outcome(v[16]), v[17] == 1}
}

func matchEntries(m match.Match) []entry {
	entries := make([]entry, 0, 3)
	for i, seat := range m.Seats {
		if side := mancala.Side(i); match.IsPerson(seat.User) {
			entries = append(entries, entry{
				seatIndex,
				seatPrefix(m.Guild, seat.User, m.Stage) + keyOf(^millis(persistence.ListedAt(m)), ^uint64(m.ID)),
				seatEntry{m.Channel, m.User(side.Other()), m.Outcome(side), m.Rated()}.encode(),
			})
		}
	}
	if at := m.DueAt(); !at.IsZero() {
		entries = append(entries, entry{index: dueIndex, key: keyOf(millis(at), uint64(m.ID))})
	}
	return entries
}

func rankPrefix(guild match.GuildID, season int, ladder match.Ladder) key {
	return keyOf(uint64(guild), uint64(season)) + key(ladder) + "\x00"
}

func playerEntries(p match.Player) []entry {
	if p.Unlisted {
		return nil
	}
	var entries []entry
	for ladder, s := range p.Ladders {
		entries = append(entries, entry{index: rankIndex, key: rankPrefix(p.Guild, p.Season, ladder) + keyOf(falling(s.Rating.Value), uint64(p.User))})
	}
	return entries
}

// falling maps numbers to keys that sort the largest first.
func falling(f float64) uint64 {
	bits := math.Float64bits(f)
	if math.Signbit(f) {
		return bits
	}
	return ^bits &^ (1 << 63)
}

// String names a record's key by the ids in it, as Discord and an export show them.
func (k key) String() string {
	switch b := []byte(k); len(b) {
	case 8:
		return fmt.Sprintf("id %d", number(b, 0))
	case 16:
		return fmt.Sprintf("server %d, user %d", number(b, 0), number(b, 1))
	default:
		return fmt.Sprintf("key %.40q", b)
	}
}
