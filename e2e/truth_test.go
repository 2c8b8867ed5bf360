package e2e

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

func TestANoticeOfATurnGoesWithThatTurn(t *testing.T) {
	w := running(t)
	inServer := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
	inChat := w.challengeInChat(w.NewUser("Cy"), w.NewUser("Di"))
	inChat.askForDMs(inChat.players[0])
	for g, where := range map[*game]fake.Channel{inServer: inServer.channel, inChat: w.BotDM(inChat.players[0])} {
		g.wait(time.Minute)
		g.accept()
		g.settled()
		sent := w.Messages(where, fake.User{})
		notice := w.says(sent[len(sent)-1], "accepted", "your move")
		g.play("1")
		w.goes(notice.ID)
	}
}

func TestANoticeOfATurnGoesWithTheGame(t *testing.T) {
	w := running(t)
	g := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
	g.wait(time.Minute)
	g.accept()
	g.settled()
	sent := w.Messages(g.channel, fake.User{})
	notice := w.says(sent[len(sent)-1], "accepted", "your move")
	w.public(w.command(g.players[1], g.channel, "resign"), "resigned")
	w.goes(notice.ID)
}

func TestCardsAndOffersSayOnlyWhatCanBeDone(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.offersDraw(g.mover())
	w.says(g.board(), "Ada offers a draw, until the next move by Ben")
	if _, found := w.public(w.command(g.mover(), w.NewChannel(w.guild), "challenge")).Button("Decline"); found {
		t.Error("an open challenge has Decline")
	}

	mod := w.NewAdmin("Mo")
	question := w.private(w.admin(mod, g.channel, "reset"))
	w.resets(mod, question)
	w.click(mod, question, "Cancel")
	w.says(w.current(question.ID), "already been reset")
}

func TestATournamentGameWithNoResultIsNeitherLostNorPlaying(t *testing.T) {
	w := running(t)
	mod, c := w.NewAdmin("Mo"), w.newContest(3).begin()
	_, pair := c.next()
	w.confirm(mod, w.admin(mod, c.channel, "end", fake.Opt("player", pair[0])), "no result")
	w.comesToSay(c.cardID, "- = no result")
	mt.Same(t, "cells with no result", strings.Count(strings.Split(w.current(c.cardID).Text(), "```")[1], "-"), 2)

	c = w.newContest(4).begin() // two games, as the announcement can be posted before the second has been ended
	c.posted(summons, 2)
	w.confirm(mod, w.admin(mod, c.channel, "end"), "no result")
	mt.Same(t, "games playing", strings.Count(strings.Split(c.posted("moderator ended the tournament", 2).Text(), "```")[1], "*"), 0)
}

func TestResigningTwiceGivesUpOneTournamentGame(t *testing.T) {
	w := running(t)
	c := w.newContest(3).begin()
	_, pair := c.next()
	w.private(w.command(pair[0], c.channel, "resign"), "only just begun", "count as a loss in the tournament")
	w.pass(time.Minute)
	w.public(w.command(pair[0], c.channel, "resign"), "resigned")
	w.public(w.command(pair[0], c.channel, "stats", fake.Opt("player", pair[1])), "Won 1 · Lost 0", "Won 0 · Lost 1")
	w.public(w.command(pair[0], c.channel, "leaderboard"), nobodyListed)
}

func TestResigningANewTournamentGameAsksOnlyThoseWhoHaveNotMoved(t *testing.T) {
	w := running(t)
	c := w.newContest(3).begin()
	board, pair := c.next()
	if strings.Contains(board.Text(), "Your move,** "+pair[1].Name) {
		slices.Reverse(pair)
	}
	w.click(pair[0], board, "1")
	w.private(w.command(pair[1], c.channel, "resign"), "only just begun")
	w.public(w.command(pair[0], c.channel, "resign"), "resigned")
}

func TestOnePersonOpensOnlySoManyTournaments(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	var all []*fake.Interaction
	for range 3 * tournament.MaxHosted {
		all = append(all, mt.Must(w.Command(ada, w.NewChannel(w.guild), "mancala tournament")))
	}
	opened := 0
	for _, it := range all {
		if reply, _ := w.answered(it, nil).Original(); reply.Ephemeral() {
			w.says(reply, "10 tournaments")
		} else {
			opened++
		}
	}
	mt.Same(t, "tournaments", opened, tournament.MaxHosted)
}

func TestForgettingIsFinishedAfterARestart(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	w.beats(ben, ada, kalah)
	g := w.gameIn(w.NewChannel(w.guild), ada, ben, kalah)
	g.settled()
	w.store.beforeCommit(func(persistence.Change) error { return errors.New("killed") })
	w.confirm(ada, w.command(ada, g.channel, "forget"), "I will keep trying")
	w.downFor(time.Minute)
	w.within("the request to be finished", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool {
			p, err := w.store.Profile(ctx, idOf[match.UserID](ada.ID))
			return err == nil && p.Revision == 0
		})
	})
	w.stop()
	if export, _ := w.tool(0, "export", "", ""); strings.Contains(export, ada.ID) || !strings.Contains(export, ben.ID) {
		t.Errorf("want Ben alone in:\n%s", export)
	}
}

func TestAComputerGameWithoutAMoveIsErased(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	g := w.follow(w.command(ada, c, "computer", fake.Opt("first", "me")), c, [2]fake.User{ada}, kalah)
	g.boardID = w.public(w.command(ada, c, "resign")).ID
	g.settled()
	w.pass(day)
	w.within("the game to be erased", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { _, err := w.store.Match(ctx, g.id); return errors.Is(err, persistence.ErrNotFound) })
	})
}

func TestTwoPeopleOfOneNameCanBeToldApart(t *testing.T) {
	w := running(t)
	for _, names := range [][2]string{{"Sam", "Sam"}, {"Sam", "S\u0430m"}, {"Bartholomew the Elder", "Bartholomew the Younger"}} {
		a, b := w.NewUser(names[0]), w.NewUser(names[1])
		tags := []string{"#" + a.ID[len(a.ID)-4:], "#" + b.ID[len(b.ID)-4:]}
		w.says(w.beats(a, b, kalah), tags...)
		w.beats(b, a, kalah) // so that both have points this month
		c := w.NewChannel(w.guild)
		w.public(w.command(a, c, "leaderboard"), tags...)
		w.public(w.command(a, c, "leaderboard", thisMonth), tags...)
		w.public(w.command(a, c, "stats", fake.Opt("player", b)), tags...)

		entered := &contest{world: w, channel: c, players: []fake.User{a, b, w.NewUser("Cleo")}}
		entered.cardID = w.public(w.command(a, c, "tournament")).ID
		entered.press(b, "Join")
		entered.press(entered.players[2], "Join")
		w.comesToSay(entered.cardID, "3 of 8")
		w.says(w.current(entered.cardID), tags...)
		w.says(w.current(entered.begin().cardID), tags...)
	}
	w.lacks(w.newGame(kalah).board(), "Ada #", "Ben #")
}
