package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestEveryRuleSetIsPlayedToTheEndInOneMessage(t *testing.T) {
	w := running(t)
	for _, rules := range mancala.AllRules() {
		start := mt.Must(match.Usual(rules).Position())
		g := w.newGame(start)
		g.play(lineTo(start, wonBy(mancala.B)))
		p := g.played.Position()
		w.says(g.board(), fmt.Sprintf("%s **wins %d–%d!**", g.players[1].Name, p.Store(mancala.B), p.Store(mancala.A)))
		g.recorded()
		if n := len(w.Messages(g.channel, fake.User{})); n != 1 {
			t.Errorf("%v: the channel holds %d messages, want 1", rules, n)
		}
	}
}

func TestSowByCommandLeavesOneBoard(t *testing.T) {
	w := running(t)
	start := opening(mancala.Classic, 4, 3)
	g := w.newGame(start)
	g.sow(lineTo(start, toTheEnd))
	g.recorded()
	w.await("the older boards to go", func() bool { return len(w.Messages(g.channel, fake.User{})) == 1 })
	g.shown()
}

func TestTwoPairsPlayInOneChannel(t *testing.T) {
	w := running(t)
	first := w.newGame(kalah)
	second := w.gameIn(first.channel, w.NewUser("Cy"), w.NewUser("Di"), kalah)
	first.play("36")
	second.sow("1")
	first.sow("1")
	second.play("2")
	w.private(w.click(second.mover(), first.board(), "1"), "aren't playing")
	first.recorded()
	second.recorded()
}

func TestRefusalsArePrivateAndChangeNothing(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("3")
	c, stranger, edits := g.channel, w.NewUser("Cy"), g.board().Edits

	w.private(w.click(g.waiter(), g.board(), "1"), "not your turn")
	w.private(w.click(stranger, g.board(), "1"), "aren't playing")
	w.private(w.click(stranger, g.board(), "Resign"), "aren't playing")
	w.private(w.command(g.waiter(), c, "sow", fake.Opt("pit", 1)), "not your turn")
	w.private(w.command(g.mover(), c, "sow", fake.Opt("pit", 3)), "empty", "1, 2, 4, 5, 6")
	w.private(w.command(g.mover(), c, "sow", fake.Opt("pit", 7)), "only 6 pits")
	for _, sub := range []string{"board", "resign", "record"} {
		w.private(w.command(stranger, c, sub), "no game in this channel")
	}
	w.private(w.command(stranger, c, "challenge", fake.Opt("opponent", stranger)), "yourself")
	w.private(w.command(stranger, c, "challenge", fake.Opt("opponent", w.NewBot("Robot"))), "Bots")
	w.private(w.command(stranger, c, "challenge", fake.Opt("rules", "oware"), fake.Opt("pits", 4)), "6 pits")
	w.private(w.command(g.mover(), c, "challenge", fake.Opt("opponent", g.waiter())), "You already have")

	g.recorded()
	if public := w.Messages(c, fake.User{}); len(public) != 1 || public[0].Edits != edits {
		t.Errorf("the refusals changed the channel: %+v", public)
	}
}

func TestSecondTapOnAnOutdatedBoardMakesNoMove(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	before := g.board()
	g.play("3") // an extra turn, so pit 4 is legal on both boards
	w.private(w.click(g.mover(), before, "4"), "nothing was played")
	g.recorded()
	g.shown()
}

func TestBoardSaysWhatWasCaptured(t *testing.T) {
	w := running(t)
	start := opening(mancala.Classic, 6, 4)
	g := w.newGame(start)
	g.play(lineTo(start, func(_ mancala.Position, m mancala.Move) bool { return m.Captured > 1 }))
	last := g.played.History()[g.played.Len()-1]
	w.says(g.board(), fmt.Sprintf("captured %d seeds from the opponent's pit %d", last.Captured, last.CapturedFrom()[0]))
}

func TestWinnerIsFoundAfterTheSweep(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play(lineTo(kalah, func(p mancala.Position, m mancala.Move) bool {
		other := m.Side.Other()
		return wonBy(other)(p, m) && p.Store(m.Side) > p.Store(other)-m.Swept[other]
	}))
	winner, _ := g.played.Position().Winner()
	w.says(g.board(), "left in their own row", g.players[winner].Name+" **wins")
}

func TestOnlyTheChallengedPlayerIsEverPinged(t *testing.T) {
	w := running(t)
	a, b := w.NewUser("@everyone"), w.NewUser("`|| \u202e"+strings.Repeat("W", 27))
	g := w.challenge(w.NewChannel(w.guild), a, b, kalah)
	g.accept()
	g.play(lineTo(kalah, wonBy(mancala.A)))
	w.public(w.command(a, g.channel, "leaderboard"), "@\u200beveryone · rating", "\n\\`\\|\\| WWW")
	w.public(w.command(a, g.channel, "stats", fake.Opt("player", b)), "\\`\\|\\| WWW")

	var pinged []string
	for _, m := range w.Messages(g.channel, fake.User{}) {
		pinged = append(pinged, m.Pinged...)
		w.lacks(m, a.Name, b.Name)
	}
	if !slices.Equal(pinged, []string{b.ID}) {
		t.Errorf("pinged %q, want only %s", pinged, b.ID)
	}
}

func TestResignButtonAsksFirst(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play(twoTurnsEach)
	quitter := g.players[1]

	question := w.private(w.click(quitter, g.board(), "Resign"), "count as a loss")
	w.click(quitter, question, "Cancel")
	w.says(w.current(question.ID), "Cancelled")
	g.play("4")

	question = w.private(w.click(quitter, g.board(), "Resign"))
	w.click(quitter, question, "Yes")
	w.says(w.current(question.ID), "You resigned")
	w.comesToSay(g.boardID, g.players[0].Name+" **wins")
	w.private(w.click(quitter, question, "Yes"), "is over")
}

func TestRulesButtonExplainsTheGamesOwnRules(t *testing.T) {
	w := running(t)
	g := w.newGame(opening(mancala.Oware, 6, 4))
	w.private(w.click(w.NewUser("Cy"), g.board(), "Rules"), "Oware", "must give them seeds")
}

func TestGameIsPlayedWithNoPermissions(t *testing.T) {
	w := running(t)
	c := w.NewChannel(w.guild)
	w.SetPermissions(c, 0)
	g := w.gameIn(c, w.NewUser("Ada"), w.NewUser("Ben"), kalah)
	g.play("11")
	first := g.boardID
	g.sow("3")
	w.goes(first)
	g.play("3")

	w.restart() // which forgets every token
	w.click(g.mover(), w.private(w.click(g.mover(), g.board(), "Resign")), "Yes")
	w.comesToSay(g.boardID, "resigned")

	w.helpPage(g.mover(), c, "Commands", "View Channel", "Send Messages")
	w.lacks(w.private(w.command(g.mover(), w.NewChannel(w.guild), "help")), "View Channel")
}

func TestDeletedBoardCanBePostedAgain(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("36")
	w.DeleteMessage(g.boardID)
	g.boardID = w.public(w.command(g.waiter(), g.channel, "board")).ID
	g.play("1")
	g.recorded()
}

func TestBoardThatCouldNotBeDeletedPointsToItsSuccessor(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	w.SetPermissions(g.channel, 0)
	w.restart()
	old := g.board()
	g.sow("3")
	g.settled()

	w.private(w.click(g.mover(), old, "1"), "nothing was played", g.boardID)
	if stub := w.says(w.current(old.ID), "has moved", g.boardID); len(stub.Buttons()) > 0 {
		t.Errorf("the old board still has buttons: %v", stub.Buttons())
	}
	g.play("1")
}
