package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
)

func TestDemoIgnoresTheHostsSettingsAndLeavesNothingBehind(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	if err := os.WriteFile(filepath.Join(dir, ".env"), []byte("not a setting"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var stderr strings.Builder
	output, stdout := io.Pipe()
	code := make(chan int, 1)
	go func() {
		defer stdout.Close()
		code <- Run(ctx, Env{
			Args: []string{"demo", "--listen", "127.0.0.1:0"}, Stdout: stdout, Stderr: &stderr, Dir: dir, Clock: clockwork.NewRealClock(),
			Getenv: func(name string) string { t.Errorf("read %s from the environment", name); return "" },
		})
	}()
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("no address: %s", &stderr)
	}
	response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "Play at ")))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "imitation") {
		t.Errorf("the page is %q", page)
	}

	stop()
	if got := <-code; got != 0 || stderr.Len() > 0 {
		t.Errorf("got %d and %q, want a quiet exit with 0", got, &stderr)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
