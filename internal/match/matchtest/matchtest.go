// Package matchtest builds matches for tests. It takes the real steps, so what it builds is what a
// running bot would store.
package matchtest

import (
	std "cmp"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mancalabot/internal/match"
	"mancalabot/internal/rating"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

// The people and the place. Ids are as long as Discord's can be.
const (
	Ann match.UserID = 9_000_000_000_000_000_001 + iota
	Bob
	Cy

	Guild   match.GuildID   = 9_000_000_000_000_000_100
	Channel match.ChannelID = 9_000_000_000_000_000_200
)

// Now is when things happen, unless a test says otherwise.
var Now = time.Date(2026, time.March, 1, 12, 0, 0, 123e6, time.UTC)

// Must returns the value of a call that a fixture relies on, and panics if the call failed.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Setup describes a match in which A challenges B and moves first. The zero Setup is match 1, a rated
// classic game between Ann and Bob.
type Setup struct {
	ID      match.ID
	Guild   match.GuildID
	Channel match.ChannelID
	A, B    match.UserID
	Open    bool // anyone may accept, and in the later stages B has
	Start   mancala.Position
	Casual  bool
	At      time.Time
}

// Challenged returns the match as it awaits an answer.
func (s Setup) Challenged() match.Match {
	terms := match.Terms{
		Opponent: std.Or(s.B, Bob), Casual: s.Casual,
		Start: std.Or(s.Start, Must(mancala.Start(mancala.Classic, mancala.DefaultPits, mancala.DefaultSeeds))),
	}
	if s.Open {
		terms.Opponent = match.Anyone
	}
	act := match.Act{ID: std.Or(s.ID, 1), User: std.Or(s.A, Ann), Guild: std.Or(s.Guild, Guild), Channel: std.Or(s.Channel, Channel)}
	return Must(match.Challenge(act, terms, std.Or(s.At, Now)))
}

// Playing returns the match once it is accepted and the moves are made, one digit each.
func (s Setup) Playing(moves string) match.Match {
	m := s.Challenged()
	m = Must(m.Accept(std.Or(s.B, Bob), m.Changed))
	m.Seats[mancala.A].Pending, m.Seats[mancala.B].Seen = match.NoNotice, m.Changed // both are watching
	for _, digit := range moves {
		m = Must(m.Sow(m.Mover(), int(digit-'0'), m.Changed))
	}
	return m
}

// WonBy returns the match after the other side resigns, late enough for that to count.
func (s Setup) WonBy(winner mancala.Side) match.Match {
	m := s.Playing("")
	for !m.Underway() {
		m = Must(m.Sow(m.Mover(), m.Position().Legal()[0], m.Changed))
	}
	return Must(m.Resign(m.User(winner.Other()), m.Changed))
}

// Drawn returns the match played to a draw.
func (s Setup) Drawn() match.Match {
	for seed := uint64(0); ; seed++ {
		if game := s.Random(seed); game[len(game)-1].Result == match.Drawn {
			return game[len(game)-1]
		}
	}
}

// Random returns the match at every ply of a game that the seed decides.
func (s Setup) Random(seed uint64) []match.Match {
	random, m := rand.New(rand.NewPCG(seed, 0)), s.Playing("")
	game := []match.Match{m}
	for !m.Over() {
		legal := m.Position().Legal()
		m = Must(m.Sow(m.Mover(), legal[random.IntN(len(legal))], m.Changed))
		game = append(game, m)
	}
	return game
}

// Newcomers returns blank records for a match's players.
func Newcomers(m match.Match) [2]standings.Player {
	return [2]standings.Player{{Guild: m.Guild, User: m.User(mancala.A)}, {Guild: m.Guild, User: m.User(mancala.B)}}
}

// Rated returns the record of a user who has won one classic game, moved to a provisional overall rating.
func Rated(user match.UserID, value float64) standings.Player {
	m := Setup{A: user, B: user + 1}.WonBy(mancala.A)
	_, records := standings.Settle(m, Newcomers(m))
	s := records[mancala.A].Ladders[standings.Overall]
	s.Rating = rating.Initial()
	s.Rating.Value = value
	records[mancala.A].Ladders[standings.Overall] = s
	return records[mancala.A]
}

// Same fails the test if two values differ, and shows how.
func Same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
