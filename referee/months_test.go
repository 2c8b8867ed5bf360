package referee

import (
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

// refereeWith returns a referee over games that were stored with no scores, as an earlier version left them.
func refereeWith(t *testing.T, games []match.Match) *Referee {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
	t.Cleanup(func() { _ = store.Close() })
	if err := store.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: games}}); err != nil {
		t.Fatal(err)
	}
	return New(store, clockwork.NewFakeClockAt(mt.Now), slog.New(slog.DiscardHandler))
}

func TestEarlierGamesCountOnceBesideLivePlayAndAnotherCount(t *testing.T) {
	const people, earlier, live = 16, 3*batchSize + 7, 20
	random, results := rand.New(rand.NewPCG(1, 2)), map[[2]match.UserID][]int{}
	endings := []match.Match{mt.Setup{}.WonBy(mancala.A), mt.Setup{}.Drawn(), mt.Setup{Casual: true}.WonBy(mancala.A)}
	var games []match.Match
	for _, id := range random.Perm(earlier + live) {
		ending, pair := random.IntN(3), random.Perm(people)
		m, a, b := endings[ending], mt.Ann+match.UserID(pair[0]), mt.Ann+match.UserID(pair[1]%3+people)
		m.ID, m.Seats[0].User, m.Seats[1].User = match.ID(id+1), a, b
		games = append(games, m)
		results[[2]match.UserID{a, b}] = append(results[[2]match.UserID{a, b}], []int{2, 1, 0}[ending])
		results[[2]match.UserID{b, a}] = append(results[[2]match.UserID{b, a}], []int{0, 1, 0}[ending])
	}
	want, got := map[match.UserID]int{}, map[match.UserID]int{}
	for pair, points := range results {
		slices.Sort(points)
		for _, p := range points[max(0, len(points)-3):] {
			want[pair[0]] += p
		}
	}

	r, ctx := refereeWith(t, games[:earlier]), t.Context()
	s := r.Months
	mt.Same(t, "done after a batch", mt.Must(s.count(ctx, mt.Guild, 1)), false)
	var work sync.WaitGroup
	for range 2 {
		work.Go(func() { mt.Same(t, "counting", s.CountAll(ctx), nil) })
	}
	for _, m := range games[earlier:] {
		mt.Must(retry(func() (match.Match, error) { return r.Games.save(ctx, match.Match{}, m) }))
	}
	work.Wait()
	for _, r := range mt.Must(s.Table(ctx, mt.Guild, standings.Overall, 0, 99)).Racers {
		got[r.User] = r.Points
	}
	mt.Same(t, "points", got, want)
}

func TestATiedMonthIsSharedTheFirstTimeItIsAskedFor(t *testing.T) {
	var games []match.Match
	for i := range namedChampions + 1 {
		m := mt.Setup{ID: match.ID(i + 1), A: mt.Bob + match.UserID(i), B: mt.Ann}.WonBy(mancala.A)
		m.Changed = monthly.MonthOf(mt.Now).Start().Add(-1e6)
		games = append(games, m)
	}
	s := refereeWith(t, games).Months
	race := mt.Must(s.Table(t.Context(), mt.Guild, standings.Overall, 0, 9))
	mt.Same(t, "the race", race, monthly.Race{Month: 202603, Complete: true, Titles: []monthly.Title{{Month: 202602, Others: true, Champions: []monthly.Racer{
		{User: mt.Bob, Rank: 1, Points: 2}, {User: mt.Bob + 1, Rank: 1, Points: 2}, {User: mt.Bob + 2, Rank: 1, Points: 2},
	}}}})
	unnamed := standings.Player{Guild: mt.Guild, User: mt.Bob + namedChampions, Tally: standings.Tally{Wins: 1}}
	mt.Same(t, "titles", mt.Must(s.Titles(t.Context(), unnamed)), []monthly.Month{202602})
}
