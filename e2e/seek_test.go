package e2e

import (
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
)

func TestOpenChallengesWithTheSameTermsMeet(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	first := fake.Opt("first", "me")
	card := w.public(w.command(ada, c, "challenge", first), "looking for a game")
	for _, other := range []fake.Option{first, clock("1h"), fake.Opt("rated", false), fake.Opt("rules", "kalah"), fake.Opt("seeds", 5), fake.Opt("start", "fair")} {
		u := w.NewUser("Cy")
		w.click(u, w.public(w.command(u, c, "challenge", other), "looking for a game"), "Withdraw")
	}
	w.click(ada, w.public(w.command(ada, c, "challenge"), "looking for a game"), "Withdraw")
	ben := w.NewUser("Ben")
	w.private(w.command(ben, w.NewChannel(w.guild), "games"), "Looking for an opponent", card.ID+">) from Ada\n-# Classic · 1 day per move")
	w.lacks(w.private(w.command(ben, w.NewChannel(w.NewGuild()), "games")), "Ada")
	w.public(w.command(ben, c, "challenge"), "Your move,** Ada", "Ben")
	w.goes(card.ID)
}

func TestOpenChallengesMadeAtOnceAllMeet(t *testing.T) {
	w := running(t)
	c := w.NewChannel(w.guild)
	w.DeliverTwice(true)
	var players []fake.User
	var all []*fake.Interaction
	for name := range strings.FieldsSeq("Ada Ben Cleo Dev Eve Fay") {
		players = append(players, w.NewUser(name))
		all = append(all, mt.Must(w.Command(players[len(players)-1], c, "mancala challenge")))
	}
	for _, it := range all {
		w.answered(it, nil)
	}
	w.pass(0)
	for _, u := range players {
		list := w.private(w.command(u, c, "games"))
		w.lacks(list, "Challenge")
		mt.Same(t, "games", strings.Count(list.Text(), "[Game]"), 1)
	}
}

func TestARoleIsPingedForOpenChallengesAloneAndSeldom(t *testing.T) {
	w := running(t)
	mod, c, role := w.NewAdmin("Mo"), w.NewChannel(w.guild), w.NewRole("Players", true)
	w.private(w.admin(mod, c, "defaults", fake.Opt("role", w.NewRole("Staff", false).ID)), "will not let me ping")
	w.lacks(w.private(w.admin(mod, c, "defaults", fake.Opt("role", role.ID)), "<@&"+role.ID+">"), "will not let me ping")
	pinged := func(options ...fake.Option) string {
		return strings.Join(w.public(w.command(w.NewUser("<@&"+role.ID+">"), w.NewChannel(w.guild), "challenge", options...)).Pinged, " ")
	}
	mt.Same(t, "for a named opponent", pinged(fake.Opt("opponent", mod)), mod.ID)
	mt.Same(t, "at first", pinged(), "&"+role.ID)
	w.downFor(14 * time.Minute)
	mt.Same(t, "too soon", pinged(), "")
	w.pass(time.Minute)
	mt.Same(t, "later", pinged(), "&"+role.ID)
	w.private(w.admin(mod, c, "defaults", fake.Opt("role", w.guild.ID)), "I ping no role")
	w.pass(time.Hour)
	mt.Same(t, "turned off", pinged(), "")
}

func TestATournamentGoesOnBesideOtherGamesAndSaysWhatIsAwaited(t *testing.T) {
	w := running(t)
	c := w.newContest(3, clock("1m"))
	for _, u := range c.players {
		w.public(w.command(u, c.channel, "computer", fake.Opt("first", "me")))
	}
	board, pair := c.begin().next()
	w.says(board, c.cardID, w.in(5*time.Minute))
	resting := c.players[0]
	for _, u := range c.players {
		if u != pair[0] && u != pair[1] {
			resting = u
		}
	}
	w.public(w.command(resting, c.channel, "resign"))
	for _, command := range []string{"board", "games"} {
		w.private(w.command(resting, c.channel, command), "you still have to play", pair[0].Name, pair[1].Name)
	}
	w.private(w.command(resting, c.channel, "tournament"), "Games finished: 0 of 3", "**0 points**")

	first, second := pair[0], pair[1]
	if strings.Contains(board.Text(), "Your move,** "+second.Name) {
		first, second = second, first
	}
	w.tap(second, w.tap(first, board, "1", w.in(5*time.Minute)), "1", w.in(time.Minute))
}
