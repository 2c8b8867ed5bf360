package e2e

import (
	"slices"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// pings checks that the notices in the channel ping these people, once each.
func (g *game) pings(want ...fake.User) {
	g.t.Helper()
	g.settled()
	var got, ids []string
	for _, notice := range g.notices() {
		got = append(got, g.says(notice, g.boardID).Pinged...)
	}
	for _, u := range want {
		ids = append(ids, u.ID)
	}
	if !slices.Equal(got, ids) {
		g.t.Fatalf("pinged %v, want %v: %+v", got, ids, g.notices())
	}
}

func TestChallengerWhoLookedAwayIsToldOnce(t *testing.T) {
	w := running(t)
	g := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
	g.wait(time.Minute)
	g.accept()
	g.pings(g.players[0])
	w.says(g.notices()[0], "Ben", "accepted", "your move")
	w.restart()
	g.wait(time.Hour)
	g.pings(g.players[0])
}

func TestChallengerWhoSeemedToBeThereIsToldOnlyIfTheyDoNotMove(t *testing.T) {
	w := running(t)
	there, gone := w.newGame(kalah, clock("1m")), w.newGame(kalah, clock("1m"))
	there.wait(19 * time.Second)
	gone.pings()
	there.play("1")
	there.wait(time.Second)
	gone.pings(gone.players[0])
	there.wait(30 * time.Second)
	there.play("1")
	there.wait(30 * time.Second)
	there.pings()
}

func TestUnplayedExtraTurnBringsAReminder(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("3")
	g.wait(5 * time.Minute)
	g.pings(g.players[0])
}

func TestEndOfAGameIsToldToThoseWhoAreAway(t *testing.T) {
	w := running(t)
	resignAfter := func(d time.Duration, prepare func(*game)) *game {
		g := w.newGame(kalah)
		g.play(twoTurnsEach)
		prepare(g)
		g.wait(d)
		old := g.boardID
		g.boardID = w.public(w.command(g.mover(), g.channel, "resign")).ID
		w.goes(old)
		return g
	}
	resignAfter(time.Minute, func(*game) {}).pings()
	resignAfter(time.Hour, func(g *game) { w.command(g.waiter(), g.channel, "settings", fake.Opt("notices", false)) }).pings()
	g := resignAfter(time.Hour, func(*game) {})
	g.pings(g.waiter())
	w.says(g.notices()[0], "has ended", "resigned")

	g = w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	g.wait(time.Minute)
	g.pings(g.mover())
}

func TestThreadAndItsChannelAreMutedApart(t *testing.T) {
	w := running(t)
	for _, sends := range []fake.Permissions{fake.SendMessages, fake.SendMessagesInThreads} {
		channel := w.NewChannel(w.guild)
		thread := w.NewThread(channel)
		w.SetPermissions(channel, fake.ViewChannel|sends)
		w.SetPermissions(thread, fake.ViewChannel|sends)
		heard, muted := w.gameIn(channel, w.NewUser("Ada"), w.NewUser("Ben"), kalah), w.gameIn(thread, w.NewUser("Cy"), w.NewUser("Di"), kalah)
		if sends == fake.SendMessagesInThreads {
			heard, muted = muted, heard
		}
		muted.settled()
		calls := w.countChannelCalls()
		heard.wait(5 * time.Minute)
		heard.pings(heard.mover())
		muted.pings()
		if n := calls.Load(); n != 1 {
			t.Errorf("%d calls, want only the one that is allowed", n)
		}
	}
}

func TestAskingForTheBoardPutsTheReminderOff(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("1")
	g.wait(298 * time.Second)
	g.boardID = w.public(w.command(g.mover(), g.channel, "board")).ID
	g.wait(59 * time.Second)
	g.pings()
	g.wait(time.Second)
	g.pings(g.mover())
}

func TestForgetPingsOnlyTheOpponent(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.wait(3 * time.Minute)
	w.store.beforeCommit(func(change persistence.Change) error {
		if m := change.Put.Matches[0]; m.Seats[0].Pending == match.Ended {
			t.Error("the player who asked to be forgotten is owed a ping")
		}
		return nil
	})
	prompt := w.private(w.command(g.players[0], g.channel, "forget"))
	w.click(g.players[0], prompt, prompt.Buttons()[0].Label)
	g.pings(g.players[1])
}
