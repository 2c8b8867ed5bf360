package bolt

import (
	"flag"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/referee"
)

const (
	firstUser, firstGame = 1 << 60, 1 << 61
	gamesPerPlayer       = 10
)

var scale = flag.Int("scale", 100_000, "the games in the smaller database of BenchmarkScale")

// history is half a year of one server's finished games, between random pairs, and its players.
func history(games int) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		random, people := rand.New(rand.NewPCG(1, 2)), games/gamesPerPlayer
		for i := range people {
			p := mt.Rated(firstUser+match.UserID(i), 1500+200*random.NormFloat64())
			s := p.Ladders[standings.Overall]
			s.Tally.Wins = 1 + random.IntN(4*gamesPerPlayer)
			p.Ladders[standings.Overall] = s
			p.Revision = 1
			if !yield(persistence.Record{Player: &p}, nil) {
				return
			}
		}
		var played []match.Match
		for seed := range uint64(500) {
			game := mt.Setup{}.Random(seed)
			m, _ := standings.Settle(game[len(game)-1], mt.Newcomers(game[0]))
			m.Revision, m.LastAct, m.Display.Message = uint64(len(game)), firstGame, firstGame
			played = append(played, m)
		}
		for i := range games {
			m, a := played[i%len(played)], random.IntN(people)
			m.ID, m.Changed = firstGame+match.ID(i), mt.Now.AddDate(0, 6*i/games-5, 0).Add(time.Duration(i-games)*time.Millisecond)
			m.Created = m.Changed
			m.Seats[0].User, m.Seats[1].User = firstUser+match.UserID(a), firstUser+match.UserID((a+1+random.IntN(people-1))%people)
			if !yield(persistence.Record{Match: &m}, nil) {
				return
			}
		}
	}
}

// veteran is a bot with a history.
type veteran struct {
	*testing.B
	games  int
	path   string
	store  *Store
	ref    *referee.Referee
	random *rand.Rand
	acts   match.ID
	live   [50]match.Match
}

func (v *veteran) must(_ any, err error) {
	if err != nil {
		v.Fatal(err)
	}
}

func (v *veteran) start() {
	v.store = mt.Must(Open(v.path))
	v.ref = referee.New(v.store, clockwork.NewFakeClockAt(mt.Now), slog.New(slog.DiscardHandler))
	v.must(v.ref.Servers.Joined(v.Context()))
	v.must(v.store.Due(v.Context(), mt.Now, 33))
}

func (v *veteran) anyone() match.UserID {
	return firstUser + match.UserID(v.random.IntN(v.games/gamesPerPlayer))
}

func (v *veteran) act(user match.UserID) match.Act {
	v.acts++
	return match.Act{ID: firstGame + match.ID(v.games) + v.acts, User: user, Guild: mt.Guild, Channel: mt.Channel}
}

// move starts a game if need be, and returns the step to time.
func (v *veteran) move() func() {
	m := &v.live[v.random.IntN(len(v.live))]
	if m.Stage != match.Playing {
		act := v.act(v.anyone())
		*m = mt.Setup{ID: act.ID, Channel: match.ChannelID(act.ID), A: act.User, B: act.User ^ 1}.Playing("")
		v.must(nil, v.store.Commit(v.Context(), putMatches(*m)))
	}
	legal, act := m.Position().Legal(), v.act(m.Mover())
	act.Channel = m.Channel
	sow := func(m match.Match, now time.Time) (match.Match, error) {
		return m.Sow(act.User, legal[v.random.IntN(len(legal))], now)
	}
	return func() { *m = mt.Must(v.ref.Games.Act(v.Context(), act, m.ID, sow)) }
}

// BenchmarkScale gives the median cost of each step with -scale games stored and ten times as many, taking
// turns so that both meet the same load on the machine. By default it needs about 2 GB of disk, and as much
// memory to cache the files in: without that, each game that a list shows costs a read from disk.
func BenchmarkScale(b *testing.B) {
	var bots [2]*veteran
	for i, games := range []int{*scale, 10 * *scale} {
		v := &veteran{B: b, games: games, path: filepath.Join(b.TempDir(), "mancala.db"), random: rand.New(rand.NewPCG(3, 4))}
		v.start()
		defer func() { v.must(nil, v.store.Close()) }()
		began := time.Now()
		v.must(nil, v.store.Load(b.Context(), history(games)))
		b.Logf("%d games: loaded in %.0fs, %d bytes a game", games, time.Since(began).Seconds(), mt.Must(os.Stat(v.path)).Size()/int64(games))
		var starts []time.Duration
		for range 7 { // a start reads every page, so it is too slow to be one of the steps
			v.must(nil, v.store.Close())
			began = time.Now()
			v.start()
			starts = append(starts, time.Since(began))
		}
		b.Logf("%d games: started in %.2fs", games, median(starts)/1e6)
		began = time.Now()
		v.must(nil, v.ref.Months.Count(b.Context(), mt.Guild))
		b.Logf("%d games: counted into months in %.0fs", games, time.Since(began).Seconds())
		bots[i] = v
	}
	for _, step := range []struct {
		name    string
		prepare func(*veteran) func()
	}{
		{"move", (*veteran).move},
		{"leaderboard", func(v *veteran) func() {
			return func() { v.must(v.ref.Ladders.Table(v.Context(), mt.Guild, standings.Overall, 10*v.random.IntN(5), 11)) }
		}},
		{"month", func(v *veteran) func() {
			return func() { v.must(v.ref.Months.Table(v.Context(), mt.Guild, standings.Overall, 10*v.random.IntN(5), 11)) }
		}},
		{"stats", func(v *veteran) func() {
			return func() {
				p, _, err := v.ref.Ladders.Stats(v.Context(), v.act(v.anyone()), v.anyone())
				v.must(nil, err)
				v.must(v.ref.Months.Titles(v.Context(), p))
			}
		}},
		{"rank", func(v *veteran) func() {
			p := mt.Must(v.store.Player(v.Context(), mt.Guild, v.anyone()))
			return func() { v.must(v.ref.Ladders.Places(v.Context(), p)) }
		}},
		{"watch", func(v *veteran) func() {
			return func() { v.must(v.ref.Games.LastResult(v.Context(), v.act(v.anyone()))) }
		}},
		{"tournament", func(v *veteran) func() {
			act := v.act(v.anyone())
			act.Channel = match.ChannelID(act.ID)
			v.must(v.ref.Tournaments.Open(v.Context(), act, "Host", match.Terms{Start: mt.Setup{}.Playing("").Game.Start()}))
			return func() { v.ref.Tournaments.WithPlayers(v.Context(), mt.Must(v.ref.Tournaments.Live(v.Context(), act))) }
		}},
		{"games", func(v *veteran) func() {
			return func() { v.must(v.ref.Games.ListGames(v.Context(), v.act(v.anyone()), 0, 11)) }
		}},
		{"play", func(v *veteran) func() {
			act := v.act(firstUser + match.UserID(v.random.IntN(100))) // as many at each size, so that as many are cached
			act.Channel = 1                                            // each has one game waiting, and a second is refused
			_, _ = v.ref.Challenges.Create(v.Context(), act, match.Terms{Opponent: match.Computer, Level: 1, Start: mt.Setup{}.Playing("").Game.Start()})
			return func() { v.ref.Players.WithNames(v.Context(), mt.Must(v.ref.Games.Waiting(v.Context(), act))[0]) }
		}},
	} {
		b.Run(step.name, func(b *testing.B) {
			var times [2][]time.Duration
			order := rand.New(rand.NewPCG(5, 6))
			for _, v := range bots {
				v.must(nil, v.store.copyTo(io.Discard)) // into the system's cache
			}
			for b.Loop() {
				for _, i := range order.Perm(len(bots)) { // a fixed order falls into step with the collector
					v := bots[i]
					v.B = b
					run, began := step.prepare(v), time.Now()
					run()
					times[i] = append(times[i], time.Since(began))
				}
			}
			small, large := median(times[0]), median(times[1])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small, "µs-small")
			b.ReportMetric(large, "µs-large")
			b.ReportMetric(large/small, "ratio")
		})
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(time.Microsecond)
}
