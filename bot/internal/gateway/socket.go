package gateway

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	goodbyeTimeout = 250 * time.Millisecond
	// readBuffer holds a dozen clicks or more, to be read in one system call.
	readBuffer = 64 << 10
)

// socket is the connection to Discord.
type socket struct {
	*websocket.Conn
	tcp     net.Conn // beneath TLS, whose Close can block on a dead link
	sending sync.Mutex
	frame   bytes.Buffer
}

func dial(ctx context.Context, address string, timeout time.Duration) (*socket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("gateway address: %w", err)
	}
	u.RawQuery = "v=" + discordgo.APIVersion + "&encoding=json"

	s := new(socket)
	stop := func() bool { return false }
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: timeout,
		ReadBufferSize:   readBuffer,
		NetDialContext: func(dialing context.Context, network, addr string) (_ net.Conn, err error) {
			if s.tcp, err = new(net.Dialer).DialContext(dialing, network, addr); err == nil {
				// The dialer does not watch ctx while it awaits the upgrade.
				stop = context.AfterFunc(ctx, s.drop)
			}
			return s.tcp, err
		},
	}
	s.Conn, _, err = dialer.DialContext(ctx, u.String(), nil) //nolint:bodyclose // The dialer owns the body.
	stop()
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	return s, nil
}

// read returns the next frame, which is good until the next call.
func (s *socket) read() ([]byte, error) {
	_, r, err := s.NextReader()
	if err != nil {
		return nil, err
	}
	s.frame.Reset()
	if s.frame.Cap() > readBuffer { // a large server's description need not be kept room for
		s.frame = bytes.Buffer{}
	}
	_, err = s.frame.ReadFrom(r)
	return s.frame.Bytes(), err
}

// send reports no failure: the reader will meet it too, and may find a close code that explains it.
func (s *socket) send(data []byte) {
	s.sending.Lock()
	defer s.sending.Unlock()
	_ = s.WriteMessage(websocket.TextMessage, data)
}

// drop closes without a close code, which leaves the session resumable.
func (s *socket) drop() { _ = s.tcp.Close() }

// sayGoodbye ends the session, so that the bot shows as offline at once.
func (s *socket) sayGoodbye() {
	_ = s.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(goodbyeTimeout))
}
