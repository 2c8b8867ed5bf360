package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/internal/pgtest"
)

// cable is a TCP proxy on loopback that can be pulled out.
type cable struct {
	address string

	mu      sync.Mutex
	plugged context.Context // ends when the cable is pulled
	pull    context.CancelFunc
	refused int
}

func newCable(t *testing.T, target string) *cable {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := &cable{address: listener.Addr().String()}
	c.plugIn()
	t.Cleanup(func() {
		_ = listener.Close()
		c.pull()
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go c.carry(near, target)
		}
	}()
	return c
}

func (c *cable) plugIn() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.plugged, c.pull = context.WithCancel(context.Background())
}

func (c *cable) refusals() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.refused
}

func (c *cable) carry(near net.Conn, target string) {
	defer near.Close()
	c.mu.Lock()
	plugged := c.plugged
	if plugged.Err() != nil {
		c.refused++
	}
	c.mu.Unlock()
	far, err := new(net.Dialer).DialContext(plugged, "tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	open, hangUp := context.WithCancel(plugged)
	defer hangUp()
	pump := func(to io.Writer, from io.Reader) {
		defer hangUp()
		for buf := make([]byte, 4096); ; {
			n, err := from.Read(buf)
			if err != nil || open.Err() != nil { // not a byte passes once the cable is out
				return
			}
			_, _ = to.Write(buf[:n]) // the other pump meets the same failure
		}
	}
	go pump(near, far)
	go pump(far, near)
	<-open.Done()
}

func TestBotOutlastsItsDatabaseAndGivesTheTimeBack(t *testing.T) {
	database, err := url.Parse(pgtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	password, needed := database.User.Password()
	if !needed {
		password = "swordfish-0451"
		database.User = url.UserPassword(database.User.Username(), password)
	}
	link := newCable(t, database.Host)
	database.Host = link.address
	w := newWorld(t)
	w.env["MANCALA_DB"], w.env["MANCALA_LISTEN"], w.env["MANCALA_LOG_LEVEL"] = database.String(), "127.0.0.1:0", "debug"
	w.start()
	g := w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	g.wait(30 * time.Second)

	link.pull()
	w.private(w.click(g.mover(), g.board(), "4"), "try again")
	var health string
	for tries := 0; tries == 0 || link.refusals() == 0; tries++ { // until the bot has used up its dead connections
		var status int
		if status, health = w.get(w.addresses()[0], "/healthz"); status != http.StatusServiceUnavailable {
			t.Fatalf("without a database, health is %d %q", status, health)
		}
	}
	w.clock.Advance(time.Hour)
	w.logs("the database cannot be used", 1)

	link.plugIn()
	w.clock.Advance(time.Minute)
	w.comesToSay(g.boardID, w.in(30*time.Second))
	if status, body := w.get(w.addresses()[0], "/healthz"); status != http.StatusOK {
		t.Errorf("with the database back, health is %d %q", status, body)
	}
	g.recorded()
	g.play("4")
	if strings.Contains(w.log.String()+health, password) {
		t.Error("the password is in the log or the health page")
	}
}
