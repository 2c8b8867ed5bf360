package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/replica"
	"mancalabot/persistence"
)

const day = 24 * time.Hour

func clock(c string) fake.Option { return fake.Opt("clock", c) }

// in returns the timestamp of a deadline that is d away.
func (w *world) in(d time.Duration) string {
	return fmt.Sprintf("<t:%d:R>", w.clock.Now().Add(d).Unix())
}

// wait lets time pass, and the bot do what that brings due for the game.
func (g *game) wait(d time.Duration) {
	g.t.Helper()
	g.settled()
	g.pass(d)
	g.settled()
}

// notices returns the channel's public messages other than the board.
func (g *game) notices() []fake.Message {
	return slices.DeleteFunc(g.Messages(g.channel, fake.User{}), func(m fake.Message) bool { return m.ID == g.boardID })
}

// onlyNotice checks that there is one notice, which pings the mover alone and links the board.
func (g *game) onlyNotice(want string) {
	g.t.Helper()
	notices := g.notices()
	if len(notices) != 1 || !slices.Equal(notices[0].Pinged, []string{g.mover().ID}) {
		g.t.Fatalf("want one notice that pings %s, got %+v", g.mover().ID, notices)
	}
	g.says(notices[0], want, g.boardID)
}

func (g *game) noNotice() {
	g.t.Helper()
	if notices := g.notices(); len(notices) > 0 {
		g.t.Fatalf("want no notice, got %+v", notices)
	}
}

// countChannelCalls counts what the bot sends by the channel routes from now on.
func (w *world) countChannelCalls() *atomic.Int32 {
	calls := new(atomic.Int32)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if strings.HasPrefix(r.Path, "/channels/") {
			calls.Add(1)
		}
		return nil
	})
	return calls
}

func TestBoardIsUpdatedLongAfterItsTokenHasExpired(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1h"))
	g.play(twoTurnsEach)
	w.says(g.board(), w.in(time.Hour))
	g.wait(16 * time.Minute)
	g.play("4")
	w.says(g.board(), w.in(time.Hour))

	g.wait(time.Hour - time.Second)
	w.says(g.board(), "Your move")
	g.wait(time.Second)
	w.says(g.board(), g.waiter().Name+" **wins:** "+g.mover().Name+" ran out of time", "Rating 1500 → **1662**")
	g.pings(g.players[:]...)
}

func TestAbandonedGameEndsWhileOthersPlayOn(t *testing.T) {
	w := running(t)
	left := w.newGame(kalah, clock("5m"))
	other := w.gameIn(left.channel, w.NewUser("Cy"), w.NewUser("Di"), kalah)
	other.play("1")
	other.settled()
	left.wait(5 * time.Minute)
	w.says(left.board(), "No result", "ran out of time")
	other.play("1")
	w.gameIn(left.channel, left.players[0], left.players[1], kalah).play("1")
}

func TestClickAfterTheDeadlineCannotBeatTheSweep(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	g.settled()
	sweep := w.holdNextCommit()
	w.pass(time.Minute)
	<-sweep.reached
	w.private(w.click(g.mover(), g.board(), "4"), "is over")
	sweep.open()
	g.settled()
	g.recorded()
	w.public(w.command(g.mover(), g.channel, "stats"), "Won 0 · Lost 1")
}

func TestTimeWhileTheBotWasDownIsGivenBack(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	waiting := w.challenge(w.NewChannel(w.guild), w.NewUser("Cy"), w.NewUser("Di"), kalah)
	waiting.settled()
	g.wait(40 * time.Second)
	w.downFor(3 * day) // stopping writes nothing, so a kill is the same
	w.comesToSay(g.boardID, w.in(20*time.Second))
	g.wait(19 * time.Second)
	g.play("1")
	waiting.accept()
}

func TestTimeWithoutAGatewayIsGivenBack(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.wait(30 * time.Second)
	w.RefuseConnections(true)
	w.DropConnections()
	w.await("a refused connection", func() bool { return w.Stats().Refused > 0 })
	w.clock.Advance(time.Hour)
	w.RefuseConnections(false)
	w.comesToSay(g.boardID, w.in(30*time.Second))
}

func TestChallengeExpires(t *testing.T) {
	w := running(t)
	g := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), kalah, clock("5m"))
	card := w.says(g.board(), "5 minutes per move", w.in(15*time.Minute))
	g.wait(15 * time.Minute)
	w.says(g.board(), "expired")
	w.private(w.click(g.players[1], card, "Accept"), "no longer open")
}

func TestWaitingPlayerGetsOneReminderAndOneWarning(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	for _, pit := range twoTurnsEach { // live play
		g.wait(2 * time.Minute)
		g.noNotice()
		g.play(string(pit))
	}
	g.wait(5 * time.Minute)
	g.onlyNotice("it's your move")
	w.restart()
	g.wait(21 * time.Hour)
	g.onlyNotice("it's your move")
	g.wait(time.Hour)
	g.onlyNotice("nearly up")
	warning := g.notices()[0].ID
	g.wait(time.Hour)
	w.current(warning)
	g.play("4")
	g.settled()
	g.noNotice()
}

func TestExtraTurnsBringOneNoticeAfterTheTurnPasses(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	line := lineToChain(kalah, 3)
	g.play(line[:len(line)-3])
	for _, pit := range line[len(line)-3:] {
		g.play(string(pit))
		g.wait(4 * time.Minute)
		g.noNotice()
	}
	for mover := g.mover(); g.mover() == mover; {
		g.play(fmt.Sprint(g.played.Position().Legal()[0]))
	}
	g.wait(10 * time.Minute)
	g.onlyNotice("it's your move")
}

func TestNoticesCanBeTurnedOff(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	w.private(w.command(g.mover(), g.channel, "settings", fake.Opt("notices", false)), "Reminders are off")
	g.wait(23 * time.Hour)
	g.noNotice()
	g.play("1")
	g.wait(5 * time.Minute)
	g.onlyNotice("it's your move")
}

func TestUnreachableGameEndsByItsClockWithoutAStormOfRetries(t *testing.T) {
	for name, cutOff := range map[string]func(*game){
		"deleted channel":     func(g *game) { g.DeleteChannel(g.channel) },
		"locked thread":       func(g *game) { g.LockThread(g.channel) },
		"permissions removed": func(g *game) { g.SetPermissions(g.channel, 0) },
		"bot removed":         func(g *game) { g.RemoveGuild(g.guild) },
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			lobby := w.NewChannel(w.guild)
			g := w.gameIn(w.NewThread(lobby), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
			g.play(twoTurnsEach)
			g.settled()
			cutOff(g)
			calls := w.countChannelCalls()
			for range 23 {
				g.wait(time.Hour)
			}
			w.RestoreGuild(w.guild)
			w.private(w.command(g.mover(), lobby, "games"), "Waiting for you", g.boardID)
			g.wait(time.Hour)
			g.wait(time.Hour)
			w.private(w.command(g.mover(), lobby, "games"), "Lost on time")
			if n := calls.Load(); n > 2 {
				t.Errorf("%d calls, want one for the notice and one for the final board", n)
			}
		})
	}
}

func TestBoardThatCannotBeEditedIsPostedAgain(t *testing.T) {
	for name, spoil := range map[string]func(*game){
		"deleted":         func(g *game) { g.DeleteMessage(g.boardID) },
		"archived thread": func(g *game) { g.ArchiveThread(g.channel) },
		"too old to edit": func(g *game) { g.LimitOldEdits(true) },
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			g := w.gameIn(w.NewThread(w.NewChannel(w.guild)), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
			g.wait(23 * time.Hour)
			spoil(g)
			w.pass(time.Hour)
			w.await("the final board, and a notice that links to it", func() bool {
				all := w.Messages(g.channel, fake.User{})
				return len(all) == 2 && strings.Contains(all[0].Text(), "ran out of time") && strings.Contains(all[1].Text(), all[0].ID)
			})
		})
	}
}

func TestClocksStandStillWhileMovesCannotBeSaved(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.wait(30 * time.Second)
	w.store.beforeCommit(func(persistence.Change) error { return errors.New("no space left on device") })
	w.private(w.click(g.mover(), g.board(), "3"), "not made")
	for range 20 { // pulses still fit
		w.clock.Advance(replica.PulseEvery)
		w.within("a pulse", func(ctx context.Context) error {
			return w.store.await(ctx, func() bool {
				u, _ := w.store.Uptime(ctx)
				return u.Seen.Equal(w.clock.Now())
			})
		})
	}
	w.store.beforeCommit(nil)
	g.play("3")
}
