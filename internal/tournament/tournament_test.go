package tournament_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/tournament"
	"mancalabot/mancala"
)

const host match.UserID = 100

// run is a tournament and the games that it has under way.
type run struct {
	tournament.Tournament
	t     *testing.T
	games []match.Match
	met   map[[2]match.UserID]bool // first mover, second
}

func started(t *testing.T, n int, id match.ID) *run {
	act := match.Act{ID: id, User: host, Guild: 1, Channel: 1}
	open := mt.Must(tournament.New(act, "", match.Terms{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}, mt.Now))
	for i := 1; i < n; i++ {
		open = mt.Must(open.Join(tournament.Entrant{User: host + match.UserID(i)}))
	}
	return &run{Tournament: mt.Must(open.Start(act, mt.Now)), t: t, met: map[[2]match.UserID]bool{}}
}

// pair begins all that it can, and holds the tournament to leaving no two free players waiting for each other.
func (r *run) pair() {
	playing := func(u match.UserID) bool {
		return slices.ContainsFunc(r.games, func(m match.Match) bool { return m.Has(u) })
	}
	for i, ok := r.Next(); ok; i, ok = r.Next() {
		next, m, err := r.Begin(i, match.ID(len(r.met)+1), mt.Now)
		a, b := m.User(mancala.A), m.User(mancala.B)
		if err != nil || m.Validate() != nil || playing(a) || playing(b) || r.met[[2]match.UserID{a, b}] || r.met[[2]match.UserID{b, a}] {
			r.t.Fatalf("%v and %v may not meet now (err %v, %v)", a, b, err, m.Validate())
		}
		r.Tournament, r.games, r.met[[2]match.UserID{a, b}] = next, append(r.games, m), true
	}
	for _, p := range r.Pairings {
		if a, b := r.Entrants[p.Players[0]].User, r.Entrants[p.Players[1]].User; !p.Done && !playing(a) && !playing(b) {
			r.t.Fatalf("%v and %v are both kept waiting", a, b)
		}
	}
	if err := r.Validate(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *run) end(game int, step match.Step) {
	r.Tournament = r.Ended(mt.Must(step(r.games[game], mt.Now)), mt.Now)
	r.games = slices.Delete(slices.Clone(r.games), game, game+1)
}

func weakerResigns(m match.Match, now time.Time) (match.Match, error) {
	return m.Resign(slices.Max(m.People()), now)
}

func timesOut(u match.UserID) match.Step {
	return func(m match.Match, _ time.Time) (match.Match, error) {
		m.Stage, m.Ending = match.Finished, match.TimedOut
		m.EndedBy, _ = m.SideOf(u)
		return m, nil
	}
}

func (r *run) isCompleteAndEven() {
	n, firsts := len(r.Entrants), map[match.UserID]int{}
	for pair := range r.met {
		firsts[pair[0]]++
	}
	if r.Stage != tournament.Finished || len(r.met) != n*(n-1)/2 {
		r.t.Fatalf("%d players are %s after %d games", n, r.Stage, len(r.met))
	}
	for place, row := range r.Table() {
		if f := firsts[row.User]; f < (n-1)/2 || f > n/2 || row.User != host+match.UserID(place) || row.Points != 2*(n-1-place) {
			r.t.Fatalf("of %d, place %d is %+v, who moved first %d times", n, place+1, row, f)
		}
	}
}

// What can happen next depends only on which games are done and which under way, so visiting each such state covers every order.
// Above six players they are too many, and the next test samples them.
func TestEveryOrderOfFinishingGivesEachPairOneGame(t *testing.T) {
	for n := tournament.MinPlayers; n <= 6; n++ {
		seen := map[string]bool{}
		var explore func(r *run)
		explore = func(r *run) {
			r.pair()
			var state []byte
			for _, p := range r.Pairings {
				state = fmt.Append(state, p.Done, p.Playing())
			}
			if seen[string(state)] {
				return
			}
			if seen[string(state)] = true; len(r.games) == 0 {
				r.isCompleteAndEven()
			}
			for i := range r.games {
				next := *r
				next.met = maps.Clone(r.met)
				next.end(i, weakerResigns)
				explore(&next)
			}
		}
		explore(started(t, n, 1))
	}
}

func TestEverySizeFinishesWhoeverLeaves(t *testing.T) {
	for seed := range uint64(600) {
		random, n := rand.New(rand.NewPCG(seed, 1)), tournament.MinPlayers+int(seed%6)
		r, leaving := started(t, n, match.ID(seed+1)), seed/6%2 == 0
		anyone := func() match.UserID { return host + match.UserID(random.IntN(n)) }
		for r.Live() {
			if r.pair(); len(r.games) > 0 {
				r.end(random.IntN(len(r.games)), weakerResigns)
			}
			if leaving && random.IntN(6) == 0 {
				r.Tournament, _ = r.Leave(anyone(), mt.Now)
			}
		}
		if r.pair(); r.Played() != n*(n-1)/2 || len(r.games) > 0 {
			t.Fatalf("seed %d: it ended with %d games done and %d under way", seed, r.Played(), len(r.games))
		} else if !leaving {
			r.isCompleteAndEven()
		}
	}
}

func TestOnlyTwoTimeoutsRunningForfeitTheRest(t *testing.T) {
	r := started(t, 6, 1)
	for i, step := range []match.Step{timesOut(host), weakerResigns, timesOut(host), timesOut(host)} {
		mine := func(m match.Match) bool { return m.Has(host) }
		for r.pair(); !slices.ContainsFunc(r.games, mine); r.pair() {
			r.end(0, weakerResigns)
		}
		r.end(slices.IndexFunc(r.games, mine), step)
		mt.Same(t, fmt.Sprint("out after game ", i+1), r.Entrants[0].Out, i == 3)
	}
	for _, p := range r.Pairings {
		if slices.Contains(p.Players[:], 0) && !p.Done {
			t.Errorf("%+v is not forfeited", p)
		}
	}
}

func TestAResignationDeliveredAgainCannotReachTheNextGame(t *testing.T) {
	r, resignation := started(t, 3, 1<<60), match.Act{ID: 1<<60 + 5}
	r.pair()
	r.games[0].LastAct = resignation.ID
	r.end(0, weakerResigns)
	r.pair()
	mt.Same(t, "the repeat is too old", r.games[0].Predates(resignation), true)
	mt.Same(t, "a later command is too old", r.games[0].Predates(match.Act{ID: resignation.ID + 1}), false)
}

func TestTiesGoByMutualGamesAndThenSeeds(t *testing.T) {
	won := func(a, b, seeds int) tournament.Pairing {
		return tournament.Pairing{Players: [2]int{a, b}, Match: 1, Done: true, Result: match.AWon, Seeds: [2]int{seeds, 48 - seeds}}
	}
	for name, c := range map[string]struct {
		pairings []tournament.Pairing
		order    []match.UserID
		winners  int
	}{
		"mutual": {[]tournament.Pairing{won(1, 0, 25), won(0, 2, 48), won(0, 3, 48), won(1, 2, 25), won(3, 1, 48), won(2, 3, 25)}, []match.UserID{101, 100, 102, 103}, 1},
		"seeds":  {[]tournament.Pairing{won(0, 1, 25), won(1, 2, 26), won(2, 0, 40)}, []match.UserID{102, 101, 100}, 1},
		"shared": {[]tournament.Pairing{won(0, 1, 25), won(1, 2, 25), won(2, 0, 25)}, []match.UserID{100, 101, 102}, 3},
	} {
		r := started(t, len(c.order), 1)
		r.Pairings, r.Stage = c.pairings, tournament.Finished
		var order []match.UserID
		for _, row := range r.Table() {
			order = append(order, row.User)
		}
		mt.Same(t, name, order, c.order)
		mt.Same(t, name+" winners", len(r.Winners()), c.winners)
	}
}

func TestResultIsShownThoughAKilledProcessHoldsTheCard(t *testing.T) {
	r := started(t, 3, 1)
	r.pair()
	now := mt.Now.Add(match.ReplyTime)
	claimed, ok := r.Claim(now)
	if !ok {
		t.Fatal("the card is not due")
	}
	r.Tournament = claimed
	if _, ok := r.Claim(now); ok {
		t.Fatal("the card was claimed twice")
	}
	r.end(0, match.By(r.games[0].Mover(), match.Match.Resign))
	if _, ok := r.Claim(now); !ok {
		t.Error("the card waits after a result")
	}
}
