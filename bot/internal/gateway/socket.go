package gateway

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/url"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	goodbyeTimeout = 250 * time.Millisecond
	// readBuffer is large enough for a dozen clicks or more, so that a burst is read in one system call.
	readBuffer = 64 << 10
)

// socket is the connection to Discord.
type socket struct {
	*websocket.Conn
	tcp     net.Conn // closed directly, because closing the TLS layer can block on a dead connection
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
		HandshakeTimeout: timeout,
		ReadBufferSize:   readBuffer,
		NetDialContext: func(dialing context.Context, network, addr string) (_ net.Conn, err error) {
			if s.tcp, err = new(net.Dialer).DialContext(dialing, network, addr); err == nil {
				// The websocket dialer ignores ctx while it waits for the upgrade, so close the connection if ctx
				// ends.
				stop = context.AfterFunc(ctx, s.drop)
			}
			return s.tcp, err
		},
	}
	if err := useProxy(&dialer, *u); err != nil {
		return nil, fmt.Errorf("find the gateway's proxy: %w", err)
	}
	s.Conn, _, err = dialer.DialContext(ctx, u.String(), nil) //nolint:bodyclose // The dialer owns the body.
	stop()
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	return s, nil
}

// read returns the next frame. The bytes are valid only until the next call.
func (s *socket) read() ([]byte, error) {
	_, r, err := s.NextReader()
	if err != nil {
		return nil, err
	}
	s.frame.Reset()
	if s.frame.Cap() > readBuffer { // free the memory after a rare large frame, such as a big server's details
		s.frame = bytes.Buffer{}
	}
	_, err = s.frame.ReadFrom(r)
	return s.frame.Bytes(), err
}

// send writes a frame and ignores any error. A broken connection also fails the next read, which may bring a close
// code that says why.
func (s *socket) send(data []byte) {
	s.sending.Lock()
	defer s.sending.Unlock()
	_ = s.WriteMessage(websocket.TextMessage, data)
}

// drop closes the connection without sending a close code, so that Discord lets the session be resumed.
func (s *socket) drop() { _ = s.tcp.Close() }

// sayGoodbye ends the session, so that the bot shows as offline at once.
func (s *socket) sayGoodbye() {
	_ = s.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(goodbyeTimeout))
}
