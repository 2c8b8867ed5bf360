package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

// fromMenu presses a button behind More.
func (g *game) fromMenu(u fake.User, label string) {
	g.t.Helper()
	g.click(u, g.private(g.click(u, g.board(), "More")), label)
}

// offersDraw has a player offer a draw, and waits for the board to say so.
func (g *game) offersDraw(u fake.User) {
	g.t.Helper()
	g.fromMenu(u, "Offer draw")
	g.comesToSay(g.boardID, "offers a draw")
	g.settled()
}

// againstAll has Ada to move against each of some friends in one channel, with the most time left against the last.
func (w *world) againstAll(friends ...string) (ada fake.User, games []*game) {
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	for _, name := range friends {
		games = append(games, w.gameIn(c, ada, w.NewUser(name), kalah))
		w.pass(time.Second)
	}
	return ada, games
}

func TestWithSeveralGamesEachCommandAsksWhich(t *testing.T) {
	w := running(t)
	ada, games := w.againstAll("Ben", "3 Musketeers")
	ben, other, c := games[0], games[1], games[0].channel
	w.private(w.command(ada, c, "challenge", fake.Opt("opponent", ben.players[1])), "already have", ben.boardID)
	w.public(w.command(ada, c, "computer", fake.Opt("first", "me")))
	w.private(w.command(ada, c, "computer"), "already have")
	ask := func(command string, options ...fake.Option) fake.Message {
		t.Helper()
		m := w.private(w.command(ada, c, command, options...), "hich")
		mt.Same(t, "choices", labels(m), []string{"Against Computer", "Against 3 Musketeers", "Against Ben"})
		return m
	}

	sow := ask("sow", fake.Opt("pit", 3))
	w.restart()
	ben.boardID = w.public(w.click(ada, sow, "Against Ben"), "extra turn").ID
	ben.advance("3")
	w.private(w.click(ada, sow, "Against Ben"), "moved on")
	w.private(w.click(ada, ask("record"), "Against Ben"), "`3`")
	w.private(w.click(ada, ask("record"), "Against 3"), "None yet")
	w.private(w.click(ada, ask("hint"), "Against Computer"), "Sow pit")
	other.boardID = w.public(w.click(ada, ask("board"), "Against 3"), "Musketeers").ID
	w.tap(ada, w.tap(ada, ask("resign"), "Against 3", "Musketeers", "Resign this game?"), "Yes", "You resigned")
	w.comesToSay(other.boardID, "resigned")
	ben.play("1")

	mod := w.NewAdmin("Mo")
	w.tap(mod, w.tap(mod, w.private(w.admin(mod, c, "end", fake.Opt("player", ada))), "Against Ben", "Ada and Ben"), "Yes")
	w.comesToSay(ben.boardID, "moderator")
}

func TestTheLimitOnGamesHoldsUnderSimultaneousPresses(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	var cards []*game
	for i := range match.MaxGames + 4 {
		cards = append(cards, w.challenge(c, w.NewUser(fmt.Sprint("Friend ", i)), ada, kalah))
	}
	var presses []*fake.Interaction
	for _, card := range cards {
		presses = append(presses, mt.Must(w.Click(ada, card.board(), "Accept")))
	}
	refused := 0
	for _, it := range presses {
		if w.answered(it, nil).Ack() == fake.AckReply {
			w.private(it, "You already have 20 unfinished games")
			refused++
		}
	}
	mt.Same(t, "refusals", refused, 4)
	w.private(w.command(w.NewUser("Cy"), c, "challenge", fake.Opt("opponent", ada)), "opponent already has 20")
	mt.Same(t, "choices", len(w.private(w.command(ada, c, "board")).Buttons()), match.MaxGames)
}

func TestEveryWaitingGameIsPlayedFromOnePrivateMessage(t *testing.T) {
	for _, where := range []string{"another channel", "the bot's DM"} {
		t.Run(where, func(t *testing.T) {
			w := running(t)
			ada, games := w.againstAll("Ben", "Cleo", "Dev")
			w.SetPermissions(games[0].channel, fake.DefaultPermissions)
			locked := w.NewChannel(w.guild)
			w.SetPermissions(locked, 0)
			unreachable := w.gameIn(locked, ada, w.NewUser("Eve"), kalah, clock("1h"))
			w.restart()
			c := w.NewChannel(w.guild)
			if where == "the bot's DM" {
				c = w.BotDM(ada)
			}
			board := w.private(w.click(ada, w.private(w.command(ada, c, "games"), "against Cleo\n-# Kalah"), "Play"), "Eve", "would not see", unreachable.boardID)
			mt.Same(t, "its buttons", labels(board), []string{"Next"})
			for _, g := range games {
				opened := w.tap(ada, board, "Next", "against "+g.players[1].Name)
				board = w.tap(ada, w.tap(ada, opened, "3", "extra turn"), "1", "Your move,** "+g.players[1].Name)
				g.advance("31")
				g.shown()
				w.private(w.click(ada, opened, "4"), "moved on")
			}
			mt.Same(t, "buttons at the end", labels(w.tap(ada, board, "Next", "Eve")), nil)
			games[0].wait(5 * time.Minute)
			w.await("a reminder in the channel", func() bool { return len(w.Messages(games[0].channel, fake.User{})) > len(games) })
		})
	}
}

func TestAPrivateBoardWithNoPitsDoesNotSayToPressOne(t *testing.T) {
	w := running(t)
	ada, _ := w.friends()
	g := w.computerIn(w.BotDM(ada), ada, false)
	board := w.private(w.click(ada, w.private(w.command(ada, g.channel, "games")), "Play"))
	board = w.tap(ada, board, "1", "thinking", "Press **Next**")
	w.lacks(board, "press any pit")
}

func TestAReminderTellsTheMoveAndOpensTheGame(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	ada, ben := g.players[0], g.players[1]
	g.askForDMs(ada)
	g.play("1")
	g.wait(5 * time.Minute)
	g.onlyNotice("Ada sowed pit 1")
	reminder := g.notices()[0]
	w.private(w.click(w.NewUser("Cy"), reminder, "Play"), "aren't playing")
	w.tap(ben, w.private(w.click(ben, reminder, "Play")), "2", "No more games")
	g.advance("2")
	g.shown()
	w.goes(reminder.ID)

	g.wait(5 * time.Minute)
	g.noNotice()
	w.tap(ada, w.private(w.click(ada, g.dms(ada, "Ben sowed pit 2")[0], "Play")), "3")
	g.advance("3")
	g.shown()
}

func TestInAServerARefusedDMBecomesAPing(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.askForDMs(g.mover())
	w.RefuseDMs(g.mover(), fake.DMsClosed)
	g.settled()
	w.pass(5 * time.Minute)
	g.stored("the refusal", func(m match.Match) bool { return m.Display.NotBefore.Sub(w.clock.Now()) == match.RetryAfter(1) })
	w.pass(match.RetryAfter(1))
	g.pings(g.mover())
}

func TestAPlayerGivesMoreTimeOnceForEachMove(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("7d"))
	g.play(twoTurnsEach)
	g.wait(6*day + time.Hour)
	g.onlyNotice("nearly up")
	oldMenu := w.private(w.click(g.waiter(), g.board(), "More"))
	warning := g.notices()[0]
	g.fromMenu(g.waiter(), "Give more time")
	w.comesToSay(g.boardID, w.in(8*day-time.Hour))
	w.goes(warning.ID)
	w.private(w.click(g.waiter(), oldMenu, "Give more time"), "already given")
	g.wait(7 * day)
	g.onlyNotice("nearly up")
	g.wait(day)
	w.says(g.board(), "ran out of time")
}

func TestARematchKeepsTheScoreOfItsSeries(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	final := w.beats(ada, ben, kalah)
	w.lacks(final, "series")
	c, players, before := fake.Channel{ID: final.ChannelID}, [2]fake.User{ada, ben}, "Ada leads the series 1–0"
	for _, after := range []string{"The series is level at 1–1", "Ben leads the series 2–1"} {
		slices.Reverse(players[:])
		g := w.follow(w.click(players[0], final, "Rematch"), c, players, kalah)
		w.says(g.board(), "for a rematch", before)
		g.accept()
		g.play(twoTurnsEach)
		final, before = w.public(w.command(ada, c, "resign"), after), after
	}
}

func TestACommandAsksWhenAnotherGameHasJustEnded(t *testing.T) {
	w := running(t)
	ada, games := w.againstAll("Ben", "Cleo")
	w.public(w.command(games[0].players[1], games[0].channel, "resign"))
	mt.Same(t, "choices", labels(w.private(w.command(ada, games[0].channel, "resign"))), []string{"Against Cleo"})
	w.pass(time.Minute)
	w.public(w.command(ada, games[0].channel, "resign"), "Ada resigned")
}
