package e2e

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/persistence"
)

// gate holds up whoever passes it first, until it is opened.
type gate struct {
	reached, opened chan struct{}
	used            atomic.Bool
	open            func()
}

func newGate(t testing.TB) *gate {
	g := &gate{reached: make(chan struct{}), opened: make(chan struct{})}
	g.open = sync.OnceFunc(func() { close(g.opened) })
	t.Cleanup(g.open)
	return g
}

func (g *gate) pass() {
	if g.used.CompareAndSwap(false, true) {
		close(g.reached)
		<-g.opened
	}
}

func (w *world) holdNextCommit() *gate {
	held := newGate(w.t)
	w.store.beforeCommit(func(persistence.Change) error { held.pass(); return nil })
	return held
}

func isCallback(r fake.Request) bool { return strings.HasSuffix(r.Path, "/callback") }

// must returns an action that has been sent, without waiting for its answer.
func (w *world) must(it *fake.Interaction, err error) *fake.Interaction {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
	return it
}

func TestGamesChallengesAndButtonsSurviveARestart(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("36")
	waiting := w.challenge(g.channel, w.NewUser("Cy"), w.NewUser("Di"), kalah)
	w.restart()
	g.play("1")
	g.recorded()
	waiting.accept()
	waiting.play("1")
}

func TestStoppingFinishesTheReplyInFlight(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.settled()
	held := w.holdNextCommit()
	w.must(w.Click(g.mover(), g.board(), "3"))
	<-held.reached
	var stopping sync.WaitGroup
	stopping.Go(w.stop)
	w.await("the gateway to close", func() bool { return w.Stats().Online == 0 })
	held.open()
	stopping.Wait()
	if g.advance("3"); !g.shows(g.board()) {
		t.Errorf("the bot stopped without showing the move:\n%s", g.board().Text())
	}
}

func TestFailedCommitSaysTheMoveWasNotMade(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	w.store.beforeCommit(func(persistence.Change) error { return errors.New("no space left on device") })
	w.private(w.click(g.mover(), g.board(), "3"), "move was not made")
	w.private(w.command(g.mover(), g.channel, "sow", fake.Opt("pit", 3)), "move was not made")
	g.recorded()
	w.store.beforeCommit(nil)
	g.play("3")
}

func TestPanicCostsOneReplyOnly(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.settled()
	w.store.beforeCommit(func(persistence.Change) error { panic("a bug") })
	w.private(w.click(g.mover(), g.board(), "3"), "went wrong")
	w.store.beforeCommit(nil)
	g.play("3")
	w.stop()
	if !strings.Contains(w.log.String(), "a bug") {
		t.Error("the panic was not logged")
	}
	w.log.buf.Reset()
}

func TestSlowReplyIsDeferredAndThenDelivered(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	slowly := func(err error, act func() (*fake.Interaction, error)) *fake.Interaction {
		g.wait(time.Minute)
		held, made := newGate(t), g.played.Len()
		w.store.beforeCommit(func(change persistence.Change) error {
			if change.Put.Matches[0].Ply() == made { // due work, which may come before the bot has the move
				return nil
			}
			held.pass()
			return err
		})
		it := w.must(act())
		<-held.reached
		w.clock.Advance(2 * time.Second)
		w.await("a deferral", func() bool { return it.Ack() == fake.AckDeferUpdate || it.Ack() == fake.AckDeferReply })
		held.open()
		return it
	}
	click := func() (*fake.Interaction, error) { return w.Click(g.mover(), g.board(), "3") }
	sow := func() (*fake.Interaction, error) {
		return w.Command(g.mover(), g.channel, "mancala sow", fake.Opt("pit", 1))
	}

	w.private(slowly(errors.New("disk trouble"), click), "not made")
	slowly(nil, click)
	g.advance("3")
	g.shown()

	refused := slowly(errors.New("disk trouble"), sow)
	w.await("a private refusal and no public trace", func() bool {
		made := refused.Messages()
		return len(made) == 1 && made[0].Ephemeral()
	})
	old := g.boardID
	g.boardID = w.public(slowly(nil, sow)).ID
	g.advance("1")
	g.shown()
	w.goes(old)
}

func TestLostReplyIsMadeGoodByAnEdit(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isCallback(r) {
			return &fake.Fault{Status: http.StatusInternalServerError}
		}
		return nil
	})
	w.must(w.Click(g.mover(), g.board(), "3"))
	g.advance("3")
	g.shown()
}

func TestBoardEndsOnTheNewestMoveWhenEditsCross(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.settled()
	held := newGate(t)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isCallback(r) {
			held.pass()
		}
		return nil
	})
	first := g.board()
	slow := w.must(w.Click(g.mover(), first, "3"))
	<-held.reached

	// An impatient second tap brings the board up to date, and the player moves on.
	overtake := func(m fake.Message, label string) {
		it := w.must(w.Click(g.mover(), m, label))
		w.within("the edit to be queued", func(ctx context.Context) error { return w.clock.BlockUntilContext(ctx, idleTimers+2) })
		w.clock.Advance(750 * time.Millisecond)
		w.answered(it, nil)
	}
	g.advance("3")
	overtake(first, "3")
	g.shown()
	overtake(g.board(), "1")
	g.advance("1")
	g.shown()

	held.open()
	w.answered(slow, nil)
	g.shown()
}

// idleTimers is how many timers the bot has set while nothing is happening.
const idleTimers = 3

func TestEventDeliveredTwiceActsOnce(t *testing.T) {
	w := running(t)
	w.DeliverTwice(true)
	g := w.newGame(kalah)
	g.play("31")
	g.recorded()
	g.sow("12")
	g.recorded()
}

func TestClickDuringAGatewayDropIsPlayed(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	for i, cut := range []func(){w.DropConnections, w.RequestReconnect, func() { w.CloseConnections(4000) }} {
		cut()
		g.play("136"[i : i+1])
		w.await("a resume", func() bool { return w.Stats().Resumes == i+1 })
	}
	g.recorded()
	if n := w.Stats().Identifies; n != 1 {
		t.Errorf("the bot logged in %d times, want once", n)
	}
}

func TestReplyThatArrivedThoughItsAnswerWasLostCounts(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.settled()
	var callbacks atomic.Int32
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isCallback(r) && callbacks.Add(1) == 1 {
			return &fake.Fault{Status: http.StatusBadGateway, After: true}
		}
		return nil
	})
	old := g.boardID
	g.sow("3")
	w.goes(old)
}

func TestComputerGameWhoseFirstReplyIsLostStillGetsABoard(t *testing.T) {
	w := running(t)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isCallback(r) {
			return &fake.Fault{Status: http.StatusInternalServerError}
		}
		return nil
	})
	c := w.NewChannel(w.guild)
	w.must(w.Command(w.NewUser("Ada"), c, "mancala computer", fake.Opt("first", "me")))
	w.await("a board", func() bool { return len(w.Messages(c, fake.User{})) == 1 })
}
