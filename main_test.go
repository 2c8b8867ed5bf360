//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on the tests' PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mancalabot": main})
}

func TestWrongUseExitsWithTwo(t *testing.T) {
	err := exec.CommandContext(t.Context(), "mancalabot", "replay").Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 {
		t.Errorf("got %v, want exit status 2", err)
	}
}

func TestSignalStopsAWaitingGameCleanly(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			var stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), "mancalabot", "play")
			cmd.Stderr = &stderr
			_, inErr := cmd.StdinPipe()
			stdout, outErr := cmd.StdoutPipe()
			if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			// Any output means that the signal handler is in place.
			if _, err := stdout.Read(make([]byte, 1)); err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(cmd.Process.Signal(signal), cmd.Wait()); err != nil || stderr.Len() > 0 {
				t.Errorf("got %v and %q, want a quiet exit with 0", err, &stderr)
			}
		})
	}
}
