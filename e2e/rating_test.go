package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

const nobodyListed = "Nobody is listed"

func TestRatedGameMovesBothRatingsAndTheLeaderboard(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	// Glicko-2 moves two new players by 162 points.
	w.says(w.beats(ben, ada, kalah), "1500 → **1662** (+162)", "1500 → **1338** (-162)")
	w.restart()

	want := "Ben · rating **1662**\n-# 4 more games to be ranked\nAda · rating **1338**"
	w.public(w.command(ada, c, "leaderboard"), want)
	w.public(w.command(ada, c, "leaderboard", fake.Opt("rules", "kalah")), want)
	w.public(w.command(ada, c, "leaderboard", fake.Opt("rules", "classic")), nobodyListed)
	w.public(w.command(ada, w.NewChannel(w.NewGuild()), "leaderboard"), nobodyListed)
}

func TestStatsShowStreaksAndHeadToHead(t *testing.T) {
	w := running(t)
	ada, ben, cy, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Cy"), w.NewChannel(w.guild)
	w.beats(ben, ada, kalah)
	w.beats(ben, cy, kalah)
	w.beats(ben, ada, kalah)
	w.beats(ada, ben, kalah)
	w.beats(ben, cy, kalah)
	w.public(w.command(ada, c, "stats", fake.Opt("player", ben)),
		"Won 4 · Lost 1 · Drawn 0", "1 now, 3 at best", "Ada against this player:\nWon 1 · Lost 2 · Drawn 0")
	w.public(w.command(w.NewUser("Di"), c, "stats"), "no results")
}

func TestAcceptingAndResigningAtOnceMovesNothing(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	for range 10 {
		w.gameIn(c, ada, ben, kalah)
		w.public(w.command(ben, c, "resign"), "No result")
	}
	w.public(w.command(ada, c, "leaderboard"), nobodyListed)
	w.public(w.command(ada, c, "stats"), "no results")
}

func TestUnratedGamesStayOffTheLeaderboard(t *testing.T) {
	w := running(t)
	declined := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
	w.click(declined.players[1], declined.board(), "Accept unrated")
	for _, g := range []*game{
		declined,
		w.newGame(kalah, fake.Opt("rated", false)),
		w.newGame(opening(mancala.Avalanche, 6, 4)),
		w.newGame(opening(mancala.Kalah, 5, 4)),
		w.newGame(opening(mancala.Kalah, 6, 2)),
	} {
		g.play(lineTo(g.played.Start(), wonBy(mancala.A)))
		w.lacks(w.says(g.board(), "Unrated"), "Rating")
		w.public(w.command(g.players[0], g.channel, "stats"), "Won 1")
		w.public(w.command(g.players[0], g.channel, "leaderboard"), nobodyListed)
	}
}

func TestPairHasTenRatedGamesADay(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	early := w.gameIn(w.NewChannel(w.guild), ada, ben, kalah)
	early.play(twoTurnsEach)
	for range 10 {
		w.says(w.beats(ada, ben, kalah), "Rating")
	}
	w.lacks(w.says(w.beats(ada, ben, kalah), "10 rated games"), "Rating")
	w.lacks(w.public(w.command(ben, early.channel, "resign"), "10 rated games"), "Rating")
	w.public(w.command(ada, early.channel, "leaderboard"), "Won 10 · Lost 0 · Drawn 0")

	w.downFor(24 * time.Hour)
	w.says(w.beats(ada, ben, kalah), "Rating")
}

func TestLeaderboardTurnsItsPages(t *testing.T) {
	w := running(t)
	for i := range 6 {
		w.placed("Winner "+strconv.Itoa(i), 1662)
		w.placed("Loser "+strconv.Itoa(i), 1338)
	}
	reader, names := w.NewUser("Ada"), regexp.MustCompile(`(Winner|Loser) \d`)
	first := w.public(w.command(reader, w.NewChannel(w.guild), "leaderboard"), "🥇 Winner 0 · rating **1662**", "`7.` Loser 0 · rating **1338**")
	w.click(reader, first, "Next")
	second := w.current(first.ID)
	mt.Same(t, "first places", strings.Count(first.Text(), "🥇 Winner"), 6)
	mt.Same(t, "seventh places on the second page", strings.Count(second.Text(), "`7.` Loser"), 2)
	w.lacks(second, names.FindAllString(first.Text(), -1)...)
	if next, _ := second.Button("Next"); !next.Disabled {
		t.Error("the last page offers another")
	}
	w.click(reader, second, "Previous")
	w.says(w.current(first.ID), first.Text())
}

// placed stores a new user with just enough games for a rank, over all rules and in Kalah.
func (w *world) placed(name string, rating float64) fake.User {
	w.t.Helper()
	u := w.NewUser(name)
	p := mt.Rated(idOf[match.UserID](u.ID), rating)
	s := p.Ladders[standings.Overall]
	s.Tally.Wins, s.Played = standings.PlacementGames, w.clock.Now()
	p.Guild, p.Name, p.Ladders = idOf[match.GuildID](w.guild.ID), name, map[standings.Ladder]standings.Standing{standings.Overall: s, "kalah": s}
	if err := w.store.Commit(w.ctx, persistence.Change{Put: persistence.Records{Players: []standings.Player{p}}}); err != nil {
		w.t.Fatal(err)
	}
	return u
}

func TestEqualRatingsShareAPlaceEverywhere(t *testing.T) {
	w := running(t)
	ada, ben, c := w.placed("Ada", 1500.2), w.placed("Ben", 1499.9), w.NewChannel(w.guild)
	for _, options := range [][]fake.Option{nil, {fake.Opt("rules", "kalah")}} {
		w.public(w.command(ada, c, "leaderboard", options...), "🥇 Ada · rating **1500**", "🥇 Ben · rating **1500**")
	}
	for range 17 { // more than one read of the ladder
		w.placed("Winner", 1662)
	}
	for u, want := range map[fake.User]string{ada: "rank 18", ben: "rank 18", w.placed("Loser", 1338): "rank 20"} {
		mt.Same(t, want, strings.Count(w.public(w.command(u, c, "stats")).Text(), want), 2)
	}
}

func TestNewcomersAndTheIdleAreListedBelowTheRanked(t *testing.T) {
	w := running(t)
	ada, ben, cy, c := w.placed("Ada", 1900), w.placed("Ben", 1400), w.NewUser("Cy"), w.NewChannel(w.guild)
	w.downFor(standings.IdleAfter)
	w.beats(cy, ben, kalah)
	w.public(w.command(cy, c, "leaderboard"), "🥇 Ben", "**Not ranked**\nCy", "4 more games to be ranked\nAda · rating **1900**\n-# No rated game for 60 days")
	w.public(w.command(ada, c, "stats"), "No rated game for 60 days")
	w.public(w.command(ben, c, "stats"), "rank 1")
	w.public(w.command(cy, c, "stats"), "4 more games to be ranked")
	w.beats(ada, ben, kalah)
	w.public(w.command(cy, c, "leaderboard"), "🥇 Ada", "🥈 Ben")
}
