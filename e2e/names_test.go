package e2e

import (
	"context"
	"strings"
	"testing"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
)

func (w *world) recordOf(u fake.User) standings.Player {
	return mt.Must(w.store.Player(w.ctx, idOf[match.GuildID](w.guild.ID), idOf[match.UserID](u.ID)))
}

func TestPeopleAppearByNameAndOnlyThePingedByMention(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser(""), w.NewChannel(w.guild)
	ada.Nick = "Countess"
	w.UpdateUser(ada)
	g := w.challenge(c, ada, ben, kalah)
	w.says(g.board(), "Countess challenges "+mention(ben))
	g.accept()
	g.play(twoTurnsEach)
	named := func(m fake.Message) {
		t.Helper()
		w.lacks(w.says(m, "Countess", ben.Username), "<@")
	}
	named(g.board())
	named(w.private(w.admin(w.NewAdmin("Mo"), c, "end", fake.Opt("player", ada))))
	w.restart()
	w.confirm(ben, w.click(ben, g.board(), "Resign"), "Countess **wins")
	w.comesToSay(g.boardID, "resigned")
	named(g.board())
	named(w.private(w.command(ben, c, "record")))
	named(w.public(w.command(w.NewUser("Cy"), c, "leaderboard")))
	named(w.public(w.command(ben, c, "stats", fake.Opt("player", ada))))
	named(w.private(w.click(ben, w.private(w.command(ben, c, "games"), "against Countess"), "Replay")))
}

func TestANameIsStoredOnlyForPlayersAndOnlyWhenItChanges(t *testing.T) {
	w := running(t)
	g, cy, di := w.newGame(kalah), w.NewUser("Cy"), w.NewUser("Di")
	before := w.recordOf(g.players[0]).Revision
	g.play("11")
	mt.Same(t, "writes of an unchanged name", w.recordOf(g.players[0]).Revision, before)
	g.players[0].Nick = "Adelaide"
	w.allow("Adelaide")
	g.play("3")
	w.says(g.board(), "Adelaide sowed")
	g.players[0].Nick = "Addie"
	w.private(w.command(g.players[0], g.channel, "help"))
	mt.Same(t, "the name last seen", w.recordOf(g.players[0]).Name, "Addie")

	w.private(w.command(cy, g.channel, "help"))
	w.private(w.click(cy, g.board(), "3"), "aren't playing")
	w.private(w.command(cy, g.channel, "challenge", fake.Opt("opponent", cy)), "yourself")
	w.public(w.command(cy, g.channel, "stats", fake.Opt("player", di)), "Di has no results", "against Cy")
	mt.Same(t, "writes for bystanders", w.recordOf(cy).Revision+w.recordOf(di).Revision, 0)

	w.public(w.command(cy, g.channel, "stats", fake.Opt("player", g.players[1])), "Ben has no results")
	w.public(w.command(cy, g.channel, "leaderboard"), nobodyListed)
	mod := w.NewAdmin("Mo")
	w.private(w.admin(mod, g.channel, "relist", fake.Opt("player", g.players[1])), "no results")

	w.stop()
	export, _ := w.tool(0, "export", "", "")
	w.printed(export, `"name":"Addie"`)
	mt.Same(t, "copies of the name", strings.Count(export, "Addie"), 1)
}

func TestANameKeptForChallengesGoesWithTheLastOfThem(t *testing.T) {
	w := running(t)
	ada, ben, cy := w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Cy")
	w.beats(ada, cy, kalah)
	for range 2 {
		g := w.challenge(w.NewChannel(w.guild), ada, ben, kalah)
		w.click(ben, g.board(), "Decline")
		w.says(g.board(), "Ben declined a challenge from Ada")
		g.settled()
	}
	w.pass(day)
	w.within("the name to be erased", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { return w.recordOf(ben).Revision == 0 })
	})
	mt.Same(t, "the name of a player with results", w.recordOf(ada).Name, "Ada")
}

func TestSomeoneWhoLeftCannotBeChallengedAndKeepsTheirLastName(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	ben.Nick = "Benji"
	w.UpdateUser(ben)
	w.beats(ada, ben, kalah)
	ben.Left = true
	w.UpdateUser(ben)
	w.private(w.command(ada, c, "challenge", fake.Opt("opponent", ben)), "aren't in this server")
	w.lacks(w.private(w.command(ada, c, "games")), "Challenge")
	w.public(w.command(ada, c, "stats", fake.Opt("player", ben)), "Benji", "Lost 1")
}
