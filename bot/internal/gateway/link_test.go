package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"mancalabot/bot/internal/rest"
)

const (
	token = "bot.secret"
	hello = `{"op":10,"d":{"heartbeat_interval":41250}}`
	ack   = `{"op":11}`
)

// script is a gateway that a test plays frame by frame, for what a
// well-behaved stand-in would never send.
type script struct {
	t     *testing.T
	url   string
	peers chan *peer
}

type peer struct {
	*websocket.Conn
	script *script
	path   string
}

func scripted(t *testing.T, timing timing) (*script, *bot) {
	t.Helper()
	return scriptedShards(t, timing, 1)
}

func scriptedShards(t *testing.T, timing timing, shards int) (*script, *bot) {
	t.Helper()
	s := &script{t: t, peers: make(chan *peer, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/gateway/bot") {
			fmt.Fprintf(w, `{"url":"ws://%s/first","shards":%d,"session_start_limit":{"total":1000,"remaining":999}}`, r.Host, shards)
		} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			s.peers <- &peer{conn, s, r.URL.Path}
		}
	}))
	t.Cleanup(server.Close)
	s.url = "ws://" + server.Listener.Addr().String()
	return s, start(t, server.URL, token, timing)
}

func (s *script) accept(path string) *peer {
	s.t.Helper()
	p := next(s.t, s.peers)
	s.t.Cleanup(func() { p.Close() })
	if err := p.SetReadDeadline(time.Now().Add(patience)); err != nil || p.path != path {
		s.t.Fatalf("dialled %s, want %s (%v)", p.path, path, err)
	}
	return p
}

func (s *script) identifies() *peer {
	s.t.Helper()
	return s.accept("/first").send(hello).expect(`{"op":2,"d":{"token":"Bot ` + token)
}

func (s *script) resumes(seq int) *peer {
	s.t.Helper()
	return s.accept("/again").send(hello).expect(fmt.Sprintf(`{"op":6,"d":{"token":"Bot %s","session_id":"s","seq":%d}}`, token, seq))
}

func (p *peer) send(frames ...string) *peer {
	p.script.t.Helper()
	for _, f := range frames {
		if err := p.WriteMessage(websocket.TextMessage, []byte(f)); err != nil {
			p.script.t.Fatal(err)
		}
	}
	return p
}

func (p *peer) expect(prefix string) *peer {
	p.script.t.Helper()
	if _, data, err := p.ReadMessage(); !strings.HasPrefix(string(data), prefix) {
		p.script.t.Fatalf("got %s (%v), want %s", data, err, prefix)
	}
	return p
}

// ready sends READY, and waits for the bot's first heartbeat.
func (p *peer) ready() *peer {
	p.script.t.Helper()
	return p.send(`{"op":0,"s":1,"t":"READY","d":{"session_id":"s","resume_gateway_url":"` + p.script.url + `/again"}}`).expect(`{"op":1,`)
}

func (p *peer) closeWith(code int) {
	p.script.t.Helper()
	if err := p.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")); err != nil {
		p.script.t.Fatal(err)
	}
}

// closedWith reads until the bot closes the connection, and fails the test on any frame other than a heartbeat.
func (p *peer) closedWith(code int) {
	p.script.t.Helper()
	_, data, err := p.ReadMessage()
	for strings.HasPrefix(string(data), `{"op":1,`) {
		_, data, err = p.ReadMessage()
	}
	if !websocket.IsCloseError(err, code) {
		p.script.t.Fatalf("got %s (%v), want close code %d", data, err, code)
	}
}

func interaction(seq int, id string) string {
	return fmt.Sprintf(`{"op":0,"s":%d,"t":"INTERACTION_CREATE","d":{"id":%q,"type":3,"data":{"custom_id":"c"}}}`, seq, id)
}

func TestADropResumesAtTheResumeAddressWithoutBackoff(t *testing.T) {
	t.Parallel()
	for name, cut := range map[string]func(*peer){
		"no close code":  func(p *peer) { p.Close() },
		"4000":           func(p *peer) { p.closeWith(4000); p.closedWith(4000) },
		"op 7":           func(p *peer) { p.send(`{"op":7}`).closedWith(websocket.CloseAbnormalClosure) },
		"resumable op 9": func(p *peer) { p.send(`{"op":9,"d":true}`).closedWith(websocket.CloseAbnormalClosure) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			slow := quick
			slow.identify, slow.reconnect, slow.minBackoff, slow.maxBackoff = time.Hour, time.Hour, time.Hour, time.Hour
			s, b := scripted(t, slow)
			cut(s.identifies().ready().send(interaction(2, "a")))
			s.resumes(2).send(interaction(3, "b"), `{"op":0,"s":4,"t":"RESUMED","d":{}}`, interaction(5, "c"))
			want(t, b.interactions, "a", "b", "c")
			want(t, b.online, true, false, true)
		})
	}
}

func TestAnEndedSessionIsReplacedOnANewConnection(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*peer){
		"4007": func(p *peer) { p.closeWith(4007) },
		"4009": func(p *peer) { p.closeWith(4009) },
		"op 9": func(p *peer) { p.send(`{"op":9,"d":false}`).closedWith(websocket.CloseAbnormalClosure) },
		"resumes that keep failing": func(p *peer) {
			p.Close()
			for range maxFailedResumes {
				p.script.resumes(1).Close()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, b := scripted(t, quick)
			end(s.identifies().ready())
			s.identifies().ready()
			want(t, b.online, true, false, true)
		})
	}
}

func TestAFatalCloseEndsRun(t *testing.T) {
	t.Parallel()
	for _, code := range []int{4004, 4010, 4012, 4013, 4014} {
		for _, online := range []bool{false, true} {
			s, b := scripted(t, quick)
			p := s.identifies()
			if online {
				p.ready()
			}
			p.closeWith(code)
			if err := next(t, b.result); err == nil || errors.Is(err, rest.ErrUnauthorized) != (code == 4004) {
				t.Errorf("%d: got %v", code, err)
			}
		}
	}
}

func TestOddHandshakesHangNothing(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	s.accept("/first").send(`{"op":7}`)
	s.accept("/first").send(`{"op":10,"d":{"heartbeat_interval":0}}`)
	s.accept("/first").send(interaction(1, "early"))
	s.identifies().send(`{"op":7}`)
	s.identifies().send(ack, `{"op":1}`, ack).expect(`{"op":1,`).ready()
	want(t, b.online, true)
}

func TestASilentHandshakeIsAbandoned(t *testing.T) {
	t.Parallel()
	hasty := quick
	hasty.handshake = 500 * time.Millisecond
	s, b := scripted(t, hasty)
	s.accept("/first")
	s.identifies().ready().Close()
	s.resumes(1)
	s.identifies().ready()
	want(t, b.online, true, false, true)
}

func TestAnUnansweredHeartbeatEndsTheLinkButNotTheSession(t *testing.T) {
	t.Parallel()
	hasty := quick
	hasty.ack = 100 * time.Millisecond
	s, _ := scripted(t, hasty)
	p := s.accept("/first").send(`{"op":10,"d":{"heartbeat_interval":400}}`).expect(`{"op":2,`).ready()
	p.closedWith(websocket.CloseAbnormalClosure)
	s.resumes(1)
}

func TestAnsweredHeartbeatsKeepTheLink(t *testing.T) {
	t.Parallel()
	hasty := quick
	hasty.ack = 500 * time.Millisecond
	s, b := scripted(t, hasty)
	p := s.accept("/first").send(`{"op":10,"d":{"heartbeat_interval":100}}`).expect(`{"op":2,`).ready()
	for range 9 { // past our limit, and past discordgo's five
		p.send(ack).expect(`{"op":1,"d":1}`)
	}
	p.send(interaction(2, "a"))
	want(t, b.interactions, "a")
}

func TestBadEventsAndPanicsCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	s.identifies().ready().send("null", "{", `{"op":99}`, `{"op":0,"s":"two"}`, `{"op":0,"s":2,"t":"NEW_THING","d":{}}`,
		`{"op":0,"s":3,"t":"INTERACTION_CREATE","d":{"id":"blank","type":3,"member":5}}`,
		`{"op":0,"s":4,"t":"INTERACTION_CREATE","d":{"id":"novel","type":3,"data":{"custom_id":"c"},"message":{"components":[{"type":17}]}}}`,
		interaction(5, "panic"), interaction(6, "a"))
	want(t, b.interactions, "novel", "a")
}

func TestAShedInteractionIsNotAskedForAgain(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	s.identifies().ready().send(interaction(2, "shed"), `{"op":7}`)
	s.resumes(2).send(interaction(3, "a"))
	want(t, b.interactions, "a")
}

func TestStoppingEndsTheSession(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	p := s.identifies().ready()
	want(t, b.online, true)
	b.stop()
	p.closedWith(websocket.CloseNormalClosure)
	want(t, b.result, nil)
	want(t, b.online, false)
}

func TestStoppingInterruptsAHandshake(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	s.identifies()
	b.stop()
	want(t, b.result, nil)
}

func TestStoppingInterruptsAnUnansweredUpgrade(t *testing.T) {
	t.Parallel()
	dialled := make(chan bool, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			fmt.Fprintf(w, `{"url":"ws://%s"}`, r.Host)
			return
		}
		dialled <- true
		<-r.Context().Done()
	}))
	t.Cleanup(server.Close)
	b := start(t, server.URL, token, quick)
	next(t, dialled)
	b.stop()
	want(t, b.result, nil)
}
