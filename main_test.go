//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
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

func TestAHangupUnderNohupStopsNothing(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "nohup", "mancalabot", "play", "--rules", "kalah", "--pits", "3", "--seeds", "1")
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	_, readErr := stdout.Read(make([]byte, 1))
	signalErr := cmd.Process.Signal(syscall.SIGHUP)
	_, writeErr := io.WriteString(stdin, "3\n2\n2\n1\n3\n")
	out, restErr := io.ReadAll(stdout)
	if err := errors.Join(readErr, signalErr, writeErr, restErr, cmd.Wait()); err != nil || !strings.HasSuffix(string(out), "0,0,0/5/0,0,0/1 -\n") {
		t.Errorf("got %v and %s, want a finished game", err, out)
	}
}

func TestSignalStopsAWaitingGameCleanly(t *testing.T) {
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(stop.String(), func(t *testing.T) {
			// A child would inherit the signal as ignored from tests run under nohup.
			caught := make(chan os.Signal, 1)
			signal.Notify(caught, syscall.SIGHUP)
			defer signal.Stop(caught)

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
			if err := errors.Join(cmd.Process.Signal(stop), cmd.Wait()); err != nil || stderr.Len() > 0 {
				t.Errorf("got %v and %q, want a quiet exit with 0", err, &stderr)
			}
		})
	}
}
