package e2e

import (
	"context"
	"net/http"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// awaitMatch waits for the stored game to come to a state.
func (g *game) awaitMatch(what string, reached func(match.Match) bool) {
	g.t.Helper()
	g.within(what, func(ctx context.Context) error {
		return g.store.await(ctx, func() bool {
			m, _ := g.store.Match(ctx, g.id)
			return reached(m)
		})
	})
}

func TestBoardCatchesUpWhileItsCallbackHangs(t *testing.T) {
	w := newWorld(t)
	w.env["MANCALA_LISTEN"] = "127.0.0.1:0"
	w.start()
	g := w.newGame(kalah, clock("1m"))
	g.settled()
	held := newGate(t)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if !isCallback(r) {
			return nil
		}
		held.pass()
		return &fake.Fault{Status: http.StatusGatewayTimeout}
	})
	w.must(w.Click(g.mover(), g.board(), "1"))
	<-held.reached
	w.jump(10 * time.Second)
	g.advance("1")
	g.shown()
	w.says(g.board(), w.in(time.Minute))
	if status, body := w.get(w.addresses()[0], "/healthz"); status != http.StatusOK {
		t.Errorf("one slow call made /healthz say %d %q", status, body)
	}
}

func TestBoardCatchesUpAfterAKillBetweenCommitAndReply(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.settled()
	w.pass(0) // the next commit must be the move's, not one that finishes an earlier reply

	// The commit is made, and the process gets no further.
	killed := newGate(t)
	store := w.store
	store.beforeCommit(func(change persistence.Change) error {
		if len(change.Put.Matches) == 0 {
			return nil
		}
		store.beforeCommit(func(persistence.Change) error { return context.Canceled })
		if err := store.Store.Commit(w.ctx, change); err != nil {
			t.Error(err)
		}
		killed.pass()
		return context.Canceled
	})
	w.Intercept(func(fake.Request) *fake.Fault { return &fake.Fault{Status: http.StatusNotFound, Code: 10062} })
	w.must(w.Click(g.mover(), g.board(), "1"))
	<-killed.reached
	killed.open()
	w.stop()
	w.Intercept(nil)

	w.downFor(time.Minute)
	g.advance("1")
	g.shown()
	g.play("1")
}

func TestBoardThatWasShownIsNotRedrawn(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	calls := w.countChannelCalls()
	g.play("1")
	g.wait(time.Minute)
	g.play("1")
	w.restart()
	g.wait(time.Minute)
	if n := calls.Load(); n > 0 {
		t.Errorf("%d calls by the channel, want none", n)
	}
}

func TestAfterAnOutageTheBoardCatchesUpAndOnlyThenTheClockStarts(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.settled()
	w.Intercept(func(fake.Request) *fake.Fault { return &fake.Fault{Status: http.StatusServiceUnavailable} })
	w.must(w.Click(g.mover(), g.board(), "1"))
	g.advance("1")
	for tries, end := 1, w.clock.Now().Add(time.Minute); ; tries++ {
		var pause time.Duration
		g.awaitMatch("the redraw to fail", func(m match.Match) bool {
			pause = m.Display.NotBefore.Sub(w.clock.Now())
			return m.Display.Tries == tries && pause <= 10*time.Second
		})
		if w.clock.Now().After(end) {
			w.Intercept(nil)
			w.pass(pause)
			break
		}
		w.pass(pause)
	}
	g.shown()
	w.says(g.board(), w.in(time.Minute))
	g.wait(59 * time.Second)
	g.play("1")
}
