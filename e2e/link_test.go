package e2e

import (
	"context"
	"testing"
	"time"

	"mancalabot/mancala"
)

func TestGameGoesOnThroughEventsThatTheBotDoesNotRead(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	for _, event := range []string{"GUILD_UPDATE", "VOICE_STATE_UPDATE", "GUILD_CREATE", "GUILD_DELETE", "INTERACTION_CREATE", "NOT_INVENTED_YET"} {
		for _, data := range []string{`{"name":"Renamed"}`, `null`, `[null]`} {
			w.Dispatch(w.guild, event, data)
		}
	}
	g.play(lineTo(kalah, wonBy(mancala.A)))
	if stats := w.Stats(); stats.Connections != 1 {
		t.Errorf("got %+v, want one connection", stats)
	}
}

func TestNobodyLosesOnTimeWhileTheGatewayIsSilent(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	g.wait(20 * time.Second)
	w.private(w.command(g.mover(), g.channel, "help")) // the last that the bot hears
	w.SilenceConnections()
	g.wait(30 * time.Second)
	w.pass(15 * time.Second)
	w.within("the silence to count as downtime", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool {
			u, _ := w.store.Uptime(ctx)
			return u.Down == 45_000
		})
	})
	w.pass(time.Second) // work that has failed waits for a tick
	w.comesToSay(g.boardID, w.in(39*time.Second))

	g.wait(39 * time.Second) // on a link that answers
	w.says(g.board(), "ran out of time")
}

func TestMoveLostInASilenceCanBeMadeAgain(t *testing.T) {
	w := newWorld(t)
	w.env["MANCALA_LOG_LEVEL"] = "debug"
	w.start()
	g := w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	g.settled()
	w.SilenceConnections()
	g.wait(50 * time.Second)
	w.must(w.Click(g.mover(), g.board(), "4"))
	w.pass(10 * time.Second)
	w.await("a resume", func() bool { return w.Stats().Resumes == 1 })
	w.logs("outcome=dropped", 1)
	g.recorded() // its player was told that it failed
	g.play("4")
}
