package bolt

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	mt "mancalabot/internal/match/matchtest"
)

func TestALimitOnAddressesIsLivedWithOrBlamed(t *testing.T) {
	const childVariable, room = "MANCALA_TEST_ADDRESS_LIMIT", 768 << 20
	if os.Getenv(childVariable) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), childVariable+"=1", "MALLOC_ARENA_MAX=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	var mapped uint64
	_, err := fmt.Sscan(string(mt.Must(os.ReadFile("/proc/self/statm"))), &mapped)
	check(t, err)
	limit := mapped*uint64(os.Getpagesize()) + room
	check(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))

	path := newPath(t)
	s := mt.Must(Open(path))
	check(t, s.Load(t.Context(), history(100)))
	check(t, s.Commit(t.Context(), putMatches(newGame(1))))
	check(t, s.Close())

	check(t, os.Truncate(path, 1<<30))
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "ulimit -v") || strings.Contains(err.Error(), "move it") {
		t.Errorf("a file beyond the limit gave %v", err)
	}
}
