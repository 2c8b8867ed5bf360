package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	mt "mancalabot/internal/match/matchtest"
)

func TestSolveUnderAMemoryLimitNamesItsFlag(t *testing.T) {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "mancalabot", "solve", "--rules", "kalah")
	cmd.Stderr = &stderr
	stdin, stdout := mt.Must(cmd.StdinPipe()), bufio.NewReader(mt.Must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(stdin, "1,1,1/0/1,1,1/0 a")
	mt.Must(stdout.ReadString('\n'))

	// The limit is set once the program runs, as the addresses that it starts with depend on how it was built.
	var pages uint64
	mt.Must(fmt.Sscan(string(mt.Must(os.ReadFile(fmt.Sprintf("/proc/%d/statm", cmd.Process.Pid)))), &pages))
	limit := pages*uint64(os.Getpagesize()) + 300<<20
	if err := unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_AS, &unix.Rlimit{Cur: limit, Max: limit}, nil); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(stdin, "6,6,6,6,6,6/0/6,6,6,6,6,6/0 a")
	_ = stdin.Close()
	_ = cmd.Wait()
	if got := stderr.String(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(got, "lower --memory") || strings.Count(got, "\n") != 1 {
		t.Errorf("%v with %.200q, want exit status 1 with one line that names --memory", cmd.ProcessState, got)
	}
}

func TestAProxyInDotenvIsUsedAndAMisspeltNameIsReported(t *testing.T) {
	asked := make(chan string, 1)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case asked <- r.Host:
		default:
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer proxy.Close()
	cmd := exec.CommandContext(t.Context(), "mancalabot")
	cmd.Dir = t.TempDir()
	// In capitals, Go does not exempt this host from proxies.
	cmd.Env = []string{"DISCORD_API_URL=https://LOCALHOST:1/api", "DISCORD_GUILD=1"}
	dotenv := "DISCORD_TOKEN=MTIzNDU2.Gmade0.up-for_these-tests\nMANCALA_DATABASE=hunter2\nHTTPS_PROXY=" + proxy.URL
	if err := os.WriteFile(filepath.Join(cmd.Dir, ".env"), []byte(dotenv), 0o600); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(mt.Must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var log string
	for !strings.Contains(log, "Discord") && lines.Scan() { // until its first call has failed
		log += lines.Text() + "\n"
	}
	_ = cmd.Process.Signal(syscall.SIGKILL)
	_ = cmd.Wait()
	if len(asked) == 0 || <-asked != "LOCALHOST:1" {
		t.Errorf("the proxy was not used: %s", log)
	}
	if !strings.Contains(log, "name=MANCALA_DATABASE") || !strings.Contains(log, "name=DISCORD_GUILD") || strings.Contains(log, "hunter2") {
		t.Errorf("want a warning with each misspelt name and no value: %s", log)
	}
}
