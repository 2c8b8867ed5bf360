package e2e

import (
	"context"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

var listening = regexp.MustCompile(`msg=listening address=(\S+)`)

// addresses returns where each bot that has been started listens.
func (w *world) addresses() (all []string) {
	for _, found := range listening.FindAllStringSubmatch(w.log.String(), -1) {
		all = append(all, found[1])
	}
	return all
}

func (w *world) get(address, path string) (status int, body string) {
	w.t.Helper()
	resp, err := http.Get("http://" + address + path)
	if err != nil {
		w.t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		w.t.Fatal(err)
	}
	return resp.StatusCode, string(data)
}

func TestHealthFollowsTheGatewayAndMetricsCountMoves(t *testing.T) {
	w := newWorld(t)
	w.env["MANCALA_LISTEN"], w.env["MANCALA_LOG_LEVEL"] = "127.0.0.1:0", "debug"
	w.start()
	g := w.newGame(kalah)
	g.play("31")
	g.wait(0)
	g.recorded()
	address := w.addresses()[0]
	w.env["MANCALA_LISTEN"] = address
	if code := w.run(w.ctx, newSpyStore(), "health"); code != 0 {
		t.Errorf("health exited with %d", code)
	}
	_, metrics := w.get(address, "/metrics")
	for _, want := range []string{`mancala_interactions_total{outcome="ok",request="button accept"} 1`, "mancala_healthy 1", "mancala_commit_seconds_count"} {
		if !strings.Contains(metrics, want) {
			t.Errorf("no %q in the metrics", want)
		}
	}
	click := w.click(g.mover(), g.board(), "1")

	w.RefuseConnections(true)
	w.DropConnections()
	w.await("a refused connection", func() bool { return w.Stats().Refused > 0 })
	if status, body := w.get(address, "/healthz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "Discord") {
		t.Errorf("without a gateway, got %d %q", status, body)
	}
	if code := w.run(w.ctx, newSpyStore(), "health"); code != 1 {
		t.Errorf("without a gateway, health exited with %d", code)
	}
	if log := w.log.String(); !strings.Contains(log, "level=DEBUG") || strings.Contains(log, click.Token) {
		t.Error("want debug lines in the log, and no interaction's token")
	}
}

func TestPastCapacityPeopleAreToldSo(t *testing.T) {
	w := running(t)
	first, second := w.newGame(kalah), w.newGame(kalah)
	w.capacity = 1
	w.restart()
	held := w.holdNextCommit()
	w.must(w.Click(first.mover(), first.board(), "3"))
	<-held.reached
	w.private(w.click(second.mover(), second.board(), "3"), "too busy")
	held.open()
	first.advance("3")
	first.shown()

	w.capacity = 0
	w.restart()
	second.recorded()
}

func TestRunningBotTakesASnapshot(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	w.within("the bot to be idle", func(ctx context.Context) error { return w.clock.BlockUntilContext(ctx, idleTimers) })
	g.wait(time.Hour)
	w.logs("snapshot", 1)
	found, err := filepath.Glob(filepath.Join(w.dir, "backups", "*"))
	if err != nil || len(found) != 1 {
		t.Fatalf("got snapshots %v (err %v), want one", found, err)
	}
	export, _ := w.tool(0, "export", found[0], "")
	w.printed(export, g.id.String())
}
