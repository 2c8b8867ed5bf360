package e2e

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

// friends returns two people who have added the application to their accounts.
func (w *world) friends() (ada, ben fake.User) {
	ada, ben = w.NewUser("Ada"), w.NewUser("Ben")
	w.Install(ada, ben)
	return ada, ben
}

// computerIn starts a game in which the user moves first, on a board that may be private.
func (w *world) computerIn(c fake.Channel, u fake.User, private bool) *game {
	w.t.Helper()
	it := w.command(u, c, "computer", append(setUp(kalah), fake.Opt("level", 1), fake.Opt("first", "me"))...)
	g := &game{world: w, id: idOf[match.ID](it.ID), channel: c, players: [2]fake.User{u, u}, played: mancala.NewGame(kalah), boardID: w.reply(it, private).ID}
	g.settled()
	return g
}

// comesTo waits for the stored match to be as wanted, and returns it.
func (g *game) comesTo(what string, wanted func(match.Match) bool) (m match.Match) {
	g.t.Helper()
	g.within(what, func(ctx context.Context) error {
		return g.store.await(ctx, func() bool { m, _ = g.store.Match(ctx, g.id); return wanted(m) })
	})
	return m
}

func missed(m match.Match) bool { return m.Display.Missed }

// missesAReply has the computer move after a restart has lost the board's token.
func (g *game) missesAReply() {
	g.t.Helper()
	g.play(g.endsTheTurn())
	g.restart()
	g.computerReplies(10 * time.Second)
	g.comesTo("the move to be missed", missed)
	g.says(g.board(), "thinking", "If nothing happens, press any pit")
}

func (g *game) endsTheTurn() string {
	return lineTo(g.played.Position(), func(p mancala.Position, _ mancala.Move) bool { return p.Turn() == mancala.B })
}

func TestAWholeGameIsPlayedInEachPlaceAwayFromServers(t *testing.T) {
	for name, open := range map[string]func(w *world, a, b fake.User) fake.Channel{
		"a direct message":         func(w *world, a, b fake.User) fake.Channel { return w.NewChat(a, b) },
		"a group":                  func(w *world, a, b fake.User) fake.Channel { return w.NewChat(a, b, w.NewUser("Cy")) },
		"a server without the bot": func(w *world, _, _ fake.User) fake.Channel { return w.NewChannel(w.NewGuildWithoutBot()) },
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			ada, ben := w.friends()
			g := w.challenge(open(w, ada, ben), ada, ben, kalah)
			w.lacks(w.says(g.board(), "Unrated, like all games in DMs"), "Accept unrated")
			g.accept()
			w.says(g.board(), "Ada", "Ben", "cannot send reminders here")
			g.play("1")
			w.lacks(g.board(), "cannot send reminders")
			w.restart()
			g.sow("1")
			g.play("33")
			g.recorded()
			final := w.public(w.command(ben, g.channel, "resign"), "Ada **wins")

			w.public(w.command(ada, g.channel, "stats", fake.Opt("player", ben)), "Ada against this player:\nWon 1")
			w.public(w.command(ben, g.channel, "stats"), "Won 0 · Lost 1")
			w.private(w.click(ada, w.private(w.command(ada, g.channel, "games"), "Won by resignation"), "Replay"), "Move 0 of 4")
			w.public(w.click(ben, final, "Rematch"), "Ben asks", "Unrated")
			w.private(w.command(ada, g.channel, "puzzle"), "Find the only move")
			w.lacks(w.helpPage(ada, g.channel, "Commands", "Play anywhere"), "I lack", "moderators")
			for _, sub := range []string{"leaderboard", "tournament"} {
				w.private(w.command(ada, g.channel, sub), "only in a server that has added me")
			}
			w.lacks(w.public(w.command(ada, w.NewChannel(w.guild), "stats")), "Won 1")
		})
	}
}

func TestAPrivateChatIsPlayedInOverHTTP(t *testing.T) {
	w, address := runningOverHTTP(t)
	w.DeliverBy(func(payload []byte) {
		if status, err := w.post(address, payload); status != http.StatusAccepted {
			t.Errorf("got status %d (err %v), want 202", status, err)
		}
	})
	ada, ben := w.friends()
	g := w.gameIn(w.NewChat(ada, ben), ada, ben, kalah)
	g.play(lineTo(kalah, wonBy(mancala.A)))
	w.says(g.board(), "Ada **wins", "Unrated")
	w.private(w.command(ada, w.BotDM(ada), "challenge"), "Only you and I", "/mancala computer")
	w.private(w.command(ada, w.NewChannel(w.NewGuildWithoutBot()), "leaderboard"), "only in a server")
}

func TestAClockThatRanOutInAChatShowsByTokenOrAtTheNextPressOrCommand(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	var games [3]*game
	for i, clock := range []string{"1m", "1h", "1h"} {
		games[i] = w.gameIn(w.NewChat(ada, ben), ada, ben, kalah, fake.Opt("clock", clock))
		games[i].play(twoTurnsEach)
	}
	fresh, pressed, commanded := games[0], games[1], games[2]
	w.pass(2 * time.Minute)
	w.comesToSay(fresh.boardID, "Ada ran out of time")

	w.pass(time.Hour)
	for _, g := range games[1:] {
		mt.Same(t, "work left", g.comesTo("the end to be missed", missed).DueAt(), time.Time{})
	}
	w.private(w.click(ada, w.says(pressed.board(), "Your move"), "2"), "is over")
	w.says(pressed.board(), "Ben **wins:** Ada ran out of time")
	w.public(w.command(ada, commanded.channel, "sow", fake.Opt("pit", 2)), "Ben **wins:** Ada ran out of time")
}

func TestAComputersMoveThatCouldNotBeShownWaitsAndCostsNoTime(t *testing.T) {
	w := running(t)
	ada, _ := w.friends()
	g := w.computerIn(w.BotDM(ada), ada, false)
	g.missesAReply()
	w.pass(71 * time.Hour)
	w.private(w.click(ada, g.board(), "1"), "nothing was played")
	g.shown()
	m := g.comesTo("the move to be shown", func(m match.Match) bool { return !missed(m) })
	mt.Same(t, "time left", m.Deadline.Sub(w.clock.Now()), 72*time.Hour)

	g.missesAReply()
	it := w.command(ada, g.channel, "sow", fake.Opt("pit", g.played.Position().Legal()[0]))
	w.await("the board and a word of why", func() bool { return len(it.Messages()) == 2 })
	g.boardID = it.Messages()[0].ID
	w.says(it.Messages()[1], "could not show it until now")
	g.shown()
	g.recorded()

	g.missesAReply()
	w.pass(73 * time.Hour)
	m = g.comesTo("the game to end", func(m match.Match) bool { return m.Over() && missed(m) })
	mt.Same(t, "the result", m.Result, match.NoResult)
	w.public(w.command(ada, g.channel, "board"), "I could not show the board")
}

func TestWhereRepliesAreForcedPrivate(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	ben.Permissions &^= fake.UseExternalApps
	w.UpdateUser(ben)
	server := w.NewGuildWithoutBot()
	w.private(w.command(ben, w.NewChannel(server), "challenge"), "Nobody else could see", "Use External Apps")

	solo := w.computerIn(w.NewChannel(server), ben, true)
	solo.play(solo.endsTheTurn())
	solo.computerReplies(time.Second)
	solo.shown()
	solo.missesAReply()
	w.private(w.click(ben, solo.board(), "1"), "nothing was played")
	solo.shown()

	g := w.gameIn(w.NewChannel(server), ada, ben, kalah)
	g.play("1")
	if own := w.private(w.command(ben, g.channel, "sow", fake.Opt("pit", 1)), "the shared board"); len(own.Buttons()) > 0 {
		t.Error("a private copy has buttons")
	}
	g.advance("1")
	w.pass(match.ReplyTime)
	g.shown()
	g.play("3")
}

func TestAChatsGamesAreSeenOnlyThereAndByTheirPlayers(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	cy := w.NewUser("Cy")
	w.Install(cy)
	g := w.gameIn(w.NewChat(ada, ben), ada, ben, kalah)
	g.play(twoTurnsEach)
	w.public(w.command(ben, g.channel, "resign"))
	w.gameIn(w.NewChannel(w.guild), ada, cy, kalah)

	for _, c := range []fake.Channel{w.NewChat(ada, cy), w.BotDM(cy), w.NewChannel(w.guild), w.NewChannel(w.NewGuildWithoutBot())} {
		w.lacks(w.private(w.command(cy, c, "games", fake.Opt("player", ada))), "Ben", "Won")
		w.private(w.command(cy, c, "review", fake.Opt("player", ada)), "no finished game")
		w.private(w.command(cy, c, "review", fake.Opt("game", g.id.String())), "no longer have")
		w.lacks(w.public(w.command(cy, c, "stats", fake.Opt("player", ada))), "Won 1")
	}
	all := w.private(w.command(ada, w.BotDM(ada), "games"), "against Cy", "against Ben", "/channels/@me/"+g.channel.ID, "/channels/"+w.guild.ID)
	w.private(w.click(ada, all, "Replay"), "Move 0 of 4")
}

func TestHintsReviewsAndRetriesWorkInTheBotsChat(t *testing.T) {
	w := running(alone{t})
	ada, ben := w.friends()
	start := opening(mancala.Kalah, 3, 2)
	g := w.gameIn(w.NewChat(ada, ben), ada, ben, start)
	g.play(lineTo(start, wonBy(mancala.B)))
	w.public(w.click(ben, g.board(), "Review"), "Accuracy")

	dm := w.BotDM(ada)
	review := w.public(w.command(ada, dm, "review", fake.Opt("game", g.id.String())), "Accuracy", "Ben")
	w.private(w.click(ada, review, "Retry my mistakes"), "Your mistake 1")
	w.public(w.command(ada, dm, "computer", append(setUp(start), fake.Opt("first", "me"))...))
	w.private(w.command(ada, dm, "hint"), "Sow pit")
}

func TestLimitsHoldForAPersonAcrossChats(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	for range match.MaxComputerGames {
		w.computerIn(w.NewChat(ada, ben), ada, false)
	}
	w.private(w.command(ada, w.BotDM(ada), "computer"), "already have 5 games")
	w.computerIn(w.BotDM(ben), ben, false)
	for range 10 {
		w.challenge(w.NewChat(ada, ben), ada, ben, kalah).settled()
	}
	w.private(w.command(ada, w.NewChat(ada, ben), "challenge", fake.Opt("opponent", ben)), "Too many of your challenges")
}

func TestAGameGoesOnWhenItsServerAddsOrRemovesTheBot(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	server := w.NewGuild()
	rated := w.gameIn(w.NewChannel(server), ada, ben, kalah)
	w.RemoveGuild(server)
	rated.sow("1")
	rated.play("1")
	w.private(w.command(ada, rated.channel, "challenge", fake.Opt("opponent", ben)), "You already have")
	w.says(rated.board(), "Rated")

	visit := w.gameIn(w.NewChannel(server), ada, ben, kalah)
	visit.play("1")
	w.RestoreGuild(server)
	visit.sow("1")
	visit.play("33")
	w.private(w.command(ada, visit.channel, "challenge", fake.Opt("opponent", ben)), "/channels/"+server.ID+"/"+visit.channel.ID)
	w.private(w.admin(w.NewAdmin("Mo"), visit.channel, "end", fake.Opt("player", ada)), "no game here")
	w.public(w.command(ben, visit.channel, "resign"), "Ada **wins", "Unrated")
	left := mt.Must(w.store.Residue(w.ctx, idOf[match.GuildID](server.ID), 100))
	if len(left.Matches) != 1 || left.Matches[0].ID != rated.id {
		t.Errorf("a purge of the server would take %d games, want only the one begun with the bot", len(left.Matches))
	}
}

func TestAChatsDataIsExportedAndErased(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	cy := w.NewUser("Cyril")
	g := w.gameIn(w.NewChat(ada, ben), ada, ben, kalah)
	g.play(twoTurnsEach)
	declined := w.challenge(w.NewChat(ben, cy), ben, cy, kalah)
	w.click(cy, declined.board(), "Decline")
	question := w.private(w.command(ada, w.BotDM(ada), "forget"))
	w.click(ada, question, "Yes")
	w.comesToSay(question.ID, "Done")
	w.comesToSay(g.boardID, "Former player")
	w.pass(25 * time.Hour)
	declined.comesTo("the challenge to be erased", func(m match.Match) bool { return m.ID == 0 })
	w.stop()

	export, _ := w.tool(0, "export", "", "")
	for _, gone := range []string{ada.ID, "Ada", cy.ID, "Cyril"} {
		if strings.Contains(export, gone) {
			t.Errorf("the export holds %q:\n%s", gone, export)
		}
	}
	w.tool(0, "check", "", "")
	w.tool(0, "import", "moved.db", export)
	w.env["MANCALA_DB"] = "moved.db"
	w.start()
	w.private(w.command(ben, g.channel, "games"), "Won by resignation", "Former player")
}

func TestTheUserMenuChallengesAPerson(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	menu := func(c fake.Channel, target fake.User) *fake.Interaction {
		return w.answered(w.UserMenu(ada, c, "Challenge to Mancala", target))
	}
	for stakes, c := range map[string]fake.Channel{"Rated": w.NewChannel(w.guild), "Unrated": w.NewChat(ada, ben)} {
		w.private(menu(c, ada), "yourself")
		w.private(menu(c, w.BotUser()), "Bots")
		card := w.public(menu(c, ben), "Ada challenges "+mention(ben), stakes)
		w.click(ben, card, "Accept")
		w.comesToSay(card.ID, "Your move")
	}
}

func TestACardFromBeforeTheBotCameOrWentGivesNoPairASecondGame(t *testing.T) {
	w := running(t)
	ada, ben := w.friends()
	server := w.NewGuild()
	for _, change := range []func(fake.Guild){w.RemoveGuild, w.RestoreGuild} {
		card := w.challenge(w.NewChannel(server), ada, ben, kalah)
		change(server)
		w.gameIn(card.channel, ben, ada, kalah)
		w.private(w.click(ben, card.board(), "Accept"), "already")
		mt.Same(t, "the card's stage", mt.Must(w.store.Match(w.ctx, card.id)).Stage, match.Challenged)
	}
}
