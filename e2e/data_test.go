package e2e

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence/bolt"
)

func (w *world) database() string { return filepath.Join(w.dir, "mancala.db") }

// tool runs export, import or check on a file, and returns what it printed.
func (w *world) tool(wantCode int, name, db, input string) (stdout, stderr string) {
	w.t.Helper()
	var out, errs strings.Builder
	if code := cli.Run(w.ctx, cli.Env{
		Args: []string{name}, Stdin: strings.NewReader(input), Stdout: &out, Stderr: &errs, Dir: w.dir,
		Getenv: func(name string) string { return map[string]string{"MANCALA_DB": db}[name] },
	}); code != wantCode {
		w.t.Fatalf("%s exited with %d, want %d:\n%s%s", name, code, wantCode, &out, &errs)
	}
	return out.String(), errs.String()
}

func (w *world) printed(text, want string) {
	w.t.Helper()
	if !strings.Contains(text, want) {
		w.t.Errorf("want %q in:\n%s", want, text)
	}
}

func (w *world) succeeds(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func TestAGameGoesOnAfterExportAndImport(t *testing.T) {
	w := running(t)
	over, g := w.newGame(kalah), w.newGame(kalah)
	over.play(lineTo(kalah, toTheEnd))
	g.play("36")
	g.settled()
	w.stop()
	before := mt.Must(os.ReadFile(w.database()))
	export, _ := w.tool(0, "export", "", "")
	w.tool(0, "check", "", "")
	if !bytes.Equal(before, mt.Must(os.ReadFile(w.database()))) {
		t.Error("reading the database changed it")
	}
	w.tool(0, "import", "moved.db", export)
	again, _ := w.tool(0, "export", "moved.db", "")
	mt.Same(t, "the second export", again, export)

	w.env["MANCALA_DB"] = "moved.db"
	w.start()
	g.play("1")
	g.recorded()
	over.recorded()
}

func TestToolsPointToTheSnapshotsWhileTheBotRuns(t *testing.T) {
	w := running(t)
	for _, name := range []string{"export", "import", "check"} {
		_, stderr := w.tool(1, name, "", "")
		w.printed(stderr, "in use")
		w.printed(stderr, filepath.Join(w.dir, "backups"))
	}
}

func TestAnInterruptedImportFailsAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	in, typed := io.Pipe()
	defer typed.Close()
	go func() {
		_, _ = io.WriteString(typed, `{"mancalabot":"export","format":1}`+"\n")
		_, _ = io.WriteString(typed, `{"uptime":{"revision":1}}`+"\n")
		interrupt()
	}()
	code := cli.Run(ctx, cli.Env{Args: []string{"import"}, Stdin: in, Stdout: io.Discard, Stderr: io.Discard, Dir: dir, Getenv: func(string) string { return "" }})
	mt.Same(t, "exit code", code, 1)
	mt.Same(t, "files", len(mt.Must(os.ReadDir(dir))), 0)
}

func TestOneDamagedRecordCostsThatGameOnly(t *testing.T) {
	w := running(t)
	lost, kept := w.newGame(kalah), w.newGame(kalah)
	lost.play("36")
	kept.play("1")
	lost.settled()
	kept.settled()
	w.stop()
	data := bytes.ReplaceAll(mt.Must(os.ReadFile(w.database())), []byte(`"moves":"36"`), []byte(`"moves":"34"`))
	w.succeeds(os.WriteFile(w.database(), data, 0o600))

	found, _ := w.tool(1, "check", "", "")
	w.printed(found, "damaged record in matches, id ")
	export, stderr := w.tool(1, "export", "", "")
	w.printed(stderr, "left out: "+found)
	imported, _ := w.tool(0, "import", "mended.db", export)
	w.printed(imported, "(1 game)")
	w.tool(0, "check", "mended.db", "")

	w.start()
	w.private(w.click(lost.mover(), lost.board(), "1"), "no longer have this game")
	kept.play("2")
	kept.recorded()
	w.gameIn(lost.channel, lost.players[0], lost.players[1], kalah).play("3")
}

func TestASnapshotIsRestoredByCopyingItOverTheDatabase(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("36")
	g.settled()
	w.stop()
	snapshot := w.snapshot()
	w.start()
	w.tool(0, "check", snapshot, "")
	w.public(w.command(g.mover(), g.channel, "resign"))

	w.stop()
	w.succeeds(os.Rename(w.database(), w.database()+".old"))
	w.succeeds(os.WriteFile(w.database(), mt.Must(os.ReadFile(snapshot)), 0o600))
	w.start()
	g.recorded()
	w.public(w.command(g.mover(), g.channel, "sow", fake.Opt("pit", 1)))
}

// snapshot has one taken of the stopped bot's database, and returns its path.
func (w *world) snapshot() string {
	store, dir, clock := mt.Must(bolt.Open(w.database())), filepath.Join(w.dir, "backups"), clockwork.NewFakeClockAt(w.clock.Now())
	ctx, stop := context.WithTimeout(w.ctx, patience)
	defer stop()
	go func() {
		if clock.BlockUntilContext(ctx, 1) == nil {
			clock.Advance(time.Hour)
		}
	}()
	store.KeepSnapshots(ctx, dir, clock, slog.New(slog.NewTextHandler(&w.log, nil)), func(time.Time) { stop() })
	w.succeeds(store.Close())
	return mt.Must(filepath.Glob(filepath.Join(dir, "mancala-*.db")))[0]
}
