package e2e

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	mt "mancalabot/internal/match/matchtest"
)

func (w *world) unhealthy(address, want string) {
	w.t.Helper()
	if status, body := w.get(address, "/healthz"); status != http.StatusServiceUnavailable || !strings.Contains(body, want) {
		w.t.Errorf("health is %d %q, want 503 with %q", status, body, want)
	}
}

// stoodStill checks that a game's clock has been given back an outage, once the bot has accounted for it.
func (g *game) stoodStill(outage time.Duration) {
	g.t.Helper()
	g.within("the outage to be counted", func(ctx context.Context) error {
		return g.store.await(ctx, func() bool { u, _ := g.store.Uptime(ctx); return int64(u.Down) >= outage.Milliseconds() })
	})
	g.play("2")
}

func TestWhileItsFileIsGoneTheBotRefusesMovesAndStopsClocks(t *testing.T) {
	w := newWorld(t)
	w.env["MANCALA_LISTEN"] = "127.0.0.1:0"
	w.start()
	g, path := w.newGame(kalah), filepath.Join(w.dir, "mancala.db")
	g.play(twoTurnsEach)
	mt.Same(t, "moving it away", os.Rename(path, path+".away"), nil)
	w.private(w.click(g.mover(), g.board(), "2"))
	g.recorded()
	w.unhealthy(w.addresses()[0], "removed or replaced")
	w.clock.Advance(30 * day)
	mt.Same(t, "moving it back", os.Rename(path+".away", path), nil)
	g.play("2")
	mt.Same(t, "lines logged", strings.Count(w.log.String(), "THE DATABASE IS LOST"), 1)
}

func TestAStartBesideSnapshotsOfALostDatabaseSaysHowToRestoreIt(t *testing.T) {
	w := running(t)
	w.newGame(kalah).play("3")
	w.pass(time.Hour)
	w.logs("took a snapshot", 1)
	w.stop()
	snapshot := mt.Must(filepath.Glob(filepath.Join(w.dir, "backups", "*.db")))[0]
	path := w.writeFile("mancala.db", nil)
	restore := "mv " + path + " " + path + ".old && cp " + snapshot + " " + path
	w.givesUp(restore)
	mt.Same(t, "removing it", os.Remove(path), nil)
	w.start()
	w.restart()
	mt.Same(t, "commands logged", strings.Count(w.log.String(), `restore="`+restore+`"`), 2)
}

func TestOverHTTPAWrongSystemClockIsAnOutage(t *testing.T) {
	w, address := runningOverHTTP(t)
	w.DeliverBy(func(payload []byte) { _, _ = w.post(address, payload) })
	g, ping := w.newGame(kalah), []byte(`{"id":"1","type":1,"token":"t"}`)
	g.play(twoTurnsEach)
	w.within("the outage", func(ctx context.Context) error {
		for ctx.Err() == nil && !strings.Contains(w.log.String(), "set this machine's clock") {
			_, _, _ = w.postSigned(address, ping, signature(discordsKey, w.clock.Now().Add(6*time.Minute), ping))
			w.pass(time.Second)
		}
		return ctx.Err()
	})
	w.unhealthy(address, "system clock")
	w.clock.Advance(30 * day)
	_, _ = w.post(address, ping)
	w.logs("play goes on", 1)
	g.stoodStill(30 * day)
	status, _ := w.get(address, "/healthz")
	mt.Same(t, "health", status, http.StatusOK)
	mt.Same(t, "lines logged", strings.Count(w.log.String(), "set this machine's clock"), 1)
}
