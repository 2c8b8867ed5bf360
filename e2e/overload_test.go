package e2e

import (
	"testing"
	"time"
)

func TestNobodyLosesOnTimeForBeingTurnedAway(t *testing.T) {
	w := newWorld(t)
	w.start()
	other, g := w.newGame(kalah), w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	w.capacity = 1
	w.restart()
	g.wait(59 * time.Second)

	held := w.holdNextCommit()
	w.must(w.Click(other.mover(), other.board(), "3"))
	<-held.reached
	w.private(w.click(g.mover(), g.board(), "4"), "too busy")
	held.open()
	w.pass(0)
	w.clock.Advance(4 * time.Second) // not a jump, whose pulse would hide the crowd
	g.play("4")
}
