package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/pgtest"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

// serve returns a loopback address whose connections go to handle, and end with the test.
func serve(t *testing.T, handle func(net.Conn)) string {
	l := mt.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for {
			c, err := l.Accept()
			if err != nil {
				return
			}
			context.AfterFunc(t.Context(), func() { _ = c.Close() })
			go handle(c)
		}
	}()
	return l.Addr().String()
}

// relay copies until either side ends, and loses what comes while it is silent.
func relay(to, from net.Conn, silent *atomic.Bool) {
	defer to.Close()
	for buf := make([]byte, 1<<16); ; {
		n, err := from.Read(buf)
		if err != nil {
			return
		}
		if !silent.Load() {
			_, _ = to.Write(buf[:n])
		}
	}
}

// relayed returns the URL of a fresh database that nothing reaches, or comes back from, while silent is set.
func relayed(t *testing.T, silent *atomic.Bool) string {
	u := mt.Must(url.Parse(pgtest.URL(t)))
	server := u.Host
	u.Host = serve(t, func(client net.Conn) {
		if upstream, err := net.Dial("tcp", server); err == nil {
			go relay(upstream, client, silent)
			relay(client, upstream, silent)
		}
	})
	return u.String()
}

func TestASilentServerFailsAStart(t *testing.T) {
	_, err := Open(t.Context(), "postgres://"+serve(t, func(net.Conn) {})+"/games?connect_timeout=1")
	if !strings.Contains(fmt.Sprint(err), "did not answer in time") {
		t.Errorf("got %v", err)
	}
}

func TestCallsEndWhileTheServerIsSilentAndWorkOnceItIsBack(t *testing.T) {
	var silent atomic.Bool
	s, m := mustOpen(t, relayed(t, &silent)), mt.Setup{ID: 1}.Playing("")
	mt.Must(s.Uptime(t.Context()))

	silent.Store(true)
	s.timeout = 50 * time.Millisecond
	_, read := s.Player(t.Context(), mt.Guild, mt.Ann)
	_, dump := drain(s.Dump(t.Context()))
	for call, err := range map[string]error{
		"read": read, "dump": errors.Join(dump...), "commit": put(t, s, m), "load": s.Load(t.Context(), storetest.Stream()),
	} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, want a timeout", call, err)
		}
	}

	silent.Store(false)
	s.timeout = callTimeout
	if err := put(t, s, m); err != nil {
		t.Error(err)
	}
}

func TestALostConnectionCostsOneCallAtMost(t *testing.T) {
	url := pgtest.URL(t)
	s := mustOpen(t, url)
	mt.Must(s.Uptime(t.Context()))
	pgtest.Exec(t, url, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	_, _ = s.Uptime(t.Context())
	if _, err := s.Uptime(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestACommitIsUnconfirmedOnlyIfItWasSent(t *testing.T) {
	var silent atomic.Bool
	s := mustOpen(t, relayed(t, &silent))
	if err := put(t, s, mt.Setup{ID: 1}.Challenged()); err != nil {
		t.Fatal(err)
	}
	silent.Store(true)
	s.timeout = 200 * time.Millisecond
	if err := put(t, s, mt.Setup{ID: 2}.Challenged()); !errors.Is(err, persistence.ErrUnconfirmed) {
		t.Errorf("with the answer lost, got %v", err)
	}
	if err := put(t, s, mt.Setup{ID: 3}.Challenged()); err == nil || errors.Is(err, persistence.ErrUnconfirmed) {
		t.Errorf("with no connection, got %v", err)
	}
}
