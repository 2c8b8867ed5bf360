package pgtest

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Pooled starts a PgBouncer in transaction mode in front of a database, and returns the URL that goes through it.
// Without PgBouncer it skips the test, unless CI is true.
func Pooled(t testing.TB, database string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer") // Debian keeps it off a user's PATH
	}
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("PgBouncer must be installed where CI is set")
	} else if err != nil {
		t.Skip("install PgBouncer")
	}
	server, err := pgx.ParseConfig(database)
	if err != nil {
		t.Fatal(err)
	}
	address := freeAddress(t)
	target := fmt.Sprintf("host=%s port=%d dbname=%s user=%s", server.Host, server.Port, server.Database, server.User)
	if server.Password != "" {
		target += " password='" + strings.ReplaceAll(server.Password, "'", "''") + "'"
	}
	// Round robin moves a client between the server's connections as often as a busy pooler would.
	config := fmt.Sprintf(`[databases]
pooled = %s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
`, target, address.Port)
	if os.Geteuid() == 0 {
		config += "user = nobody\n" // PgBouncer refuses to run as root
	}
	path := filepath.Join(t.TempDir(), "pgbouncer.ini")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	startPooler(t, exec.Command(program, path)) //nolint:noctx // It must outlast the test's context, for the cleanups that use it.
	return (&url.URL{Scheme: "postgres", User: url.User(server.User), Host: address.String(), Path: "/pooled", RawQuery: "sslmode=disable"}).String()
}

// startPooler returns once PgBouncer is listening, and stops it when the test ends.
func startPooler(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "process up") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
		said = append(said, lines.Text())
	}
	t.Fatalf("PgBouncer did not start: %s", strings.Join(said, "\n"))
}

func freeAddress(t testing.TB) *net.TCPAddr {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr)
}
