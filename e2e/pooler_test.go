package e2e

import (
	"testing"

	"mancalabot/internal/pgtest"
)

func TestAGameBegunThroughAPoolerGoesOnDirectly(t *testing.T) {
	direct := pgtest.URL(t)
	pooled := pgtest.Pooled(t, direct)
	w := newWorld(t)
	w.env["MANCALA_DB"] = pooled
	w.start()
	g := w.newGame(kalah)
	g.play("36")
	w.env["MANCALA_DB"] = direct
	w.restart()
	g.play("1")
	g.recorded()
}
