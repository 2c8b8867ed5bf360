package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

type frame struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
	Seq  int             `json:"s,omitempty"`
	Type string          `json:"t,omitempty"`

	closeCode int // if set, the frame is a close instead
}

// A socket is one gateway connection. The server's lock guards its fields.
type socket struct {
	ws      *websocket.Conn
	session *session
	closing bool
	silent  bool        // nothing gets through, either way
	arrived []time.Time // the last minute's payloads, by the wall clock
	queue   []frame
	wake    chan struct{}
}

// send never blocks, so a bot that stops reading cannot stall the server.
func (k *socket) send(f frame) {
	if k.closing || k.silent {
		return
	}
	k.queue = append(k.queue, f)
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// flooded counts a payload from the bot, and reports whether that is one too many.
func (k *socket) flooded() bool {
	k.arrived = append(slices.DeleteFunc(k.arrived, func(t time.Time) bool { return time.Since(t) > time.Minute }), time.Now())
	return len(k.arrived) > 120
}

func (k *socket) close(code int) {
	k.send(frame{closeCode: code})
	k.abandon()
}

// abandon ends the socket's part in its session, which stays resumable.
func (k *socket) abandon() {
	k.closing = true
	k.detach()
}

func (k *socket) detach() {
	if k.session != nil {
		k.session.socket, k.session = nil, nil
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	g := &s.gateway
	var refuse bool
	s.update(func() {
		if refuse = g.refusing || s.closed; refuse {
			g.stats.Refused++
		}
	})
	if refuse {
		http.Error(w, "gateway unavailable", http.StatusServiceUnavailable)
		return
	}
	ws, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	k := &socket{ws: ws, wake: make(chan struct{}, 1)}
	s.update(func() {
		if s.closed {
			_ = ws.Close()
			return
		}
		s.greet(k)
		s.workers.Go(func() { s.write(k) })
		s.workers.Go(func() { s.read(k) })
	})
}

func (s *Server) read(k *socket) {
	// The session must be over before the bot hears its close echoed.
	echo := k.ws.CloseHandler()
	k.ws.SetCloseHandler(func(code int, text string) error {
		s.update(func() {
			if k.session != nil && (code == websocket.CloseNormalClosure || code == websocket.CloseGoingAway) {
				s.gateway.end(k.session)
			}
		})
		return echo(code, text)
	})
	for {
		_, data, err := k.ws.ReadMessage()
		if err != nil {
			break
		}
		s.update(func() { s.receive(k, data) })
	}
	_ = k.ws.Close()
	s.update(func() {
		k.abandon()
		close(k.wake)
		delete(s.gateway.sockets, k)
	})
}

func (s *Server) write(k *socket) {
	for range k.wake {
		s.mu.Lock()
		queue := k.queue
		k.queue = nil
		s.mu.Unlock()
		// A failed write needs no handling: the reader fails too and cleans up.
		for _, f := range queue {
			if f.closeCode != 0 {
				_ = k.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.closeCode, ""))
				_ = k.ws.NetConn().SetReadDeadline(time.Now().Add(time.Second))
			} else {
				_ = k.ws.WriteMessage(websocket.TextMessage, encode(f))
			}
		}
	}
}
