package e2e

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

// refuseAll has every call that could show a message fail.
func (w *world) refuseAll(fault fake.Fault) {
	w.Intercept(func(r fake.Request) *fake.Fault {
		if strings.HasPrefix(r.Path, "/applications/") || strings.HasPrefix(r.Path, "/gateway") {
			return nil
		}
		return &fault
	})
}

// stored waits for the game's record to be as wanted.
func (g *game) stored(what string, wanted func(match.Match) bool) (m match.Match) {
	g.t.Helper()
	g.within(what, func(ctx context.Context) error {
		return g.store.await(ctx, func() bool { m, _ = g.store.Match(ctx, g.id); return wanted(m) })
	})
	return m
}

// passUntilOver lets the bot do each piece of work that falls due, until the game ends or the time has passed.
func (g *game) passUntilOver(limit time.Duration) match.Match {
	g.t.Helper()
	for end := g.clock.Now().Add(limit); ; {
		m := g.stored("the work that is due", func(m match.Match) bool {
			claimed := m.Display.Tries > 0 && m.Display.NotBefore.Sub(g.clock.Now()) != match.RetryAfter(m.Display.Tries)
			return m.Over() || m.DueAt().After(g.clock.Now()) && !claimed && g.store.inFlight.Load() == 0
		})
		if m.Over() || !g.clock.Now().Before(end) {
			return m
		}
		g.pass(max(m.DueAt().Sub(g.clock.Now()), time.Second))
	}
}

// moveUnshown makes a move, by command or by button, while every call that could show it is refused.
func (g *game) moveUnshown(fault fake.Fault, byCommand bool) {
	g.t.Helper()
	g.play(twoTurnsEach)
	g.wait(5 * time.Second)
	g.refuseAll(fault)
	if byCommand {
		mt.Must(g.Command(g.mover(), g.channel, "mancala sow", fake.Opt("pit", 6)))
	} else {
		mt.Must(g.Click(g.mover(), g.board(), "6"))
	}
	g.advance("6")
	g.stored("the move", func(m match.Match) bool { return m.Ply() == g.played.Len() })
}

func TestNobodyLosesOnTimeToAMoveThatWasRefused(t *testing.T) {
	random := seeded(21)
	for _, fault := range fake.Refusals() {
		byCommand, lasts := random.IntN(2) == 0, time.Duration(70+random.IntN(30))*time.Second
		t.Run(fmt.Sprint(fault.Status, " ", fault.Code), func(t *testing.T) {
			w := running(t)
			g := w.newGame(kalah, clock("1m"))
			g.moveUnshown(fault, byCommand)

			m := g.passUntilOver(lasts)
			outage := fault.HTML || fault.Code == 40333 || fault.Status >= 500
			if m.Result != match.NoResult || outage && m.Over() {
				t.Fatalf("unshown, the game ended %q with the result %q", m.Ending, m.Result)
			}
			if m.Over() {
				mt.Same(t, "ending", m.Ending, match.NotShown)
				return
			}
			w.Intercept(nil)
			back := w.clock.Now()
			m = g.passUntilOver(time.Hour)
			if m.Result == match.NoResult || m.Changed.Sub(back) < time.Minute {
				t.Errorf("%v after Discord was back, the game ended %q with the result %q", m.Changed.Sub(back), m.Ending, m.Result)
			}
		})
	}
}

func TestAGameInALockedThreadEndsWithNoResult(t *testing.T) {
	for _, fault := range []fake.Fault{{Status: 400, Code: 50083}, {Status: 403, Code: 160005}} {
		t.Run(strconv.Itoa(fault.Code), func(t *testing.T) {
			w := running(t)
			g := w.newGame(kalah, clock("1m"))
			g.moveUnshown(fault, true)
			mt.Same(t, "ending", g.passUntilOver(time.Hour).Ending, match.NotShown)
			g.stored("the bot to give up on showing the end", func(m match.Match) bool { return !m.Display.Redraw })
			w.Intercept(nil)
			w.public(w.command(g.mover(), g.channel, "board"), "No result", "could not show the board")
			w.public(w.command(g.mover(), g.channel, "leaderboard"), nobodyListed)
		})
	}
}

func TestAfterABlockTheBoardCatchesUpWithItsWholeClock(t *testing.T) {
	for _, fault := range []fake.Fault{{Status: 403, HTML: true}, {Status: 403, Code: 40333}} {
		t.Run(strconv.Itoa(fault.Code), func(t *testing.T) {
			w := running(t)
			g := w.newGame(kalah, clock("1m"))
			g.moveUnshown(fault, false)
			next := g.passUntilOver(15 * time.Second).DueAt().Sub(w.clock.Now())
			if next > 10*time.Second {
				t.Fatalf("the next try is %v away", next)
			}
			w.Intercept(nil)
			w.pass(next)
			g.shown()
			w.says(g.board(), w.in(time.Minute))
		})
	}
}

func TestDeletingTheBoardEscapesNoLoss(t *testing.T) {
	for _, permissions := range []fake.Permissions{fake.DefaultPermissions, 0} {
		for _, beforeTheMove := range []bool{true, false} {
			t.Run(fmt.Sprint(permissions, beforeTheMove), func(t *testing.T) {
				w := running(t)
				g := w.newGame(kalah, clock("1m"))
				w.SetPermissions(g.channel, permissions)
				g.play(twoTurnsEach)
				board := g.board()
				if beforeTheMove {
					w.DeleteMessage(board.ID)
				}
				mt.Must(w.Click(g.mover(), board, "6"))
				g.advance("6")
				w.await("the move to be shown", func() bool {
					shown := w.Messages(g.channel, fake.User{})
					return len(shown) == 1 && g.shows(shown[0])
				})
				w.DeleteMessage(w.Messages(g.channel, fake.User{})[0].ID)
				mt.Same(t, "result", g.passUntilOver(time.Hour).Result, match.AWon)
			})
		}
	}
}

func TestAPlayerWhoComesToAnUnshownTurnGetsAllOfItsTime(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("5m"))
	g.play(twoTurnsEach)
	w.refuseAll(fake.Fault{Status: 403, Code: 160005})
	mt.Must(w.Click(g.mover(), g.board(), "6"))
	g.advance("6")
	g.stored("the bot to give up", func(m match.Match) bool { return m.Display.Missed })
	g.wait(4 * time.Minute) // the reminder brings one more refused try
	w.Intercept(nil)
	it := w.command(g.mover(), g.channel, "sow", fake.Opt("pit", strconv.Itoa(g.played.Position().Legal()[0])))
	w.await("the board and the reason", func() bool { return len(it.Messages()) == 2 })
	w.says(it.Messages()[0], "sowed pit 6", w.in(5*time.Minute))
	g.recorded()
}

func TestAForbiddenNameEscapesNoLoss(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play(twoTurnsEach)
	w.AutoMod(w.guild, "Forbidden")
	w.allow("Forbidden")
	g.players[g.played.Position().Turn()].Nick = "Forbidden"
	g.play("6")
	g.play("4")
}

func TestABoardThatWasGivenUpOnIsRedrawnBeforeItsReminder(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play(twoTurnsEach)
	w.refuseAll(fake.Fault{Status: 403, Code: 160005})
	mt.Must(w.Click(g.mover(), g.board(), "6"))
	g.advance("6")
	g.stored("the bot to give up", func(m match.Match) bool { return m.Display.Missed })
	w.Intercept(nil)
	w.pass(5 * time.Minute)
	g.shown()
	mt.Same(t, "result", g.passUntilOver(2*day).Result, match.AWon)
}
