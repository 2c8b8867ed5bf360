package e2e

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
	"mancalabot/internal/words"
)

// asBot, when set in the environment, makes the test binary run as the bot.
const asBot = "MANCALA_TEST_PROCESS"

// gcPercent is what the bot would choose.
const gcPercent = 300

func TestMain(m *testing.M) {
	if inMadeUpLanguage {
		words.Files = madeUpCatalogue()
	}
	if os.Getenv(asBot) == "" {
		// These tests mostly wait, so more of them run at once than there are cores. -parallel still decides.
		if err := flag.Set("test.parallel", strconv.Itoa(max(12, runtime.GOMAXPROCS(0)))); err != nil {
			panic(err)
		}
		debug.SetGCPercent(gcPercent)
		os.Exit(m.Run())
	}
	os.Exit(cli.Run(context.Background(), cli.Env{
		Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Dir: ".", Clock: clockwork.NewRealClock(),
	}))
}

// spawn starts the bot as a process of its own, and returns it with a way to kill it.
func (w *world) spawn() (process *os.Process, kill func()) {
	w.t.Helper()
	self, err := os.Executable()
	if err != nil {
		w.t.Fatal(err)
	}
	cmd := exec.CommandContext(w.ctx, self)
	cmd.Dir, cmd.Stderr = w.dir, &w.log
	cmd.Env = []string{asBot + "=1", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	for name, value := range w.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	w.t.Cleanup(kill)
	return cmd.Process, kill
}

func TestOldButtonPlaysAfterAKill(t *testing.T) {
	w := worldOn(t, clockwork.NewRealClock())
	var kill func()
	w.logsIn(func() { _, kill = w.spawn() })
	g := w.newGame(kalah)
	g.play("36")
	kill()
	w.logsIn(func() { w.spawn() })
	g.play("1")
	g.recorded()
}
