package gateway

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// session is this package's end of an in-memory websocket to a discordgo Session. The Session is given no other
// network access, so it cannot call the Discord addresses that are built into it.
type session struct {
	conn   *websocket.Conn
	events chan *discordgo.Event
}

// openSession starts a Session, and calls fail if it does not open.
func (s *shard) openSession(ctx context.Context, fail func(error)) (*session, error) {
	dg, err := discordgo.New("Bot " + s.Token)
	if err != nil {
		return nil, err
	}
	ours, theirs := net.Pipe()
	dg.Client = &http.Client{Transport: pipeAddress{}}
	dg.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return theirs, nil }}
	dg.Identify.Intents = s.Intents
	dg.ShardID, dg.ShardCount = s.id, s.count
	dg.LogLevel = discordgo.LogError // the lower levels print tokens
	dg.ShouldReconnectOnError = false
	dg.StateEnabled = false
	dg.Compress = false
	dg.SyncEvents = true

	events := make(chan *discordgo.Event)
	dg.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		select {
		case events <- e:
		case <-ctx.Done():
		}
	})
	go func() {
		err := errors.New("panic")
		defer func() {
			if err != nil {
				fail(fmt.Errorf("open a discordgo session: %w", err))
				_ = theirs.Close()
			}
		}()
		defer s.logPanic()
		err = dg.Open()
	}()

	conn, err := accept(ours)
	if err != nil {
		_ = ours.Close()
		return nil, fmt.Errorf("accept discordgo's connection: %w", err)
	}
	return &session{conn, events}, nil
}

func (s *session) send(data []byte) error {
	return s.conn.WriteMessage(websocket.TextMessage, data)
}

// dispatch sends an event's frame to discordgo and returns the event as discordgo decoded it.
func (s *session) dispatch(ctx context.Context, data []byte) (*discordgo.Event, error) {
	if err := s.send(data); err != nil {
		return nil, err
	}
	select {
	case e := <-s.events:
		return e, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// close closes the pipe, which makes the Session shut itself down. That takes discordgo about a second, and close
// does not wait for it.
func (s *session) close() { _ = s.conn.Close() }

// pipeAddress answers the Session's one HTTP request, for the gateway's address.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe"}`))}, nil
}

// accept takes the server's part in a websocket handshake on conn.
func accept(conn net.Conn) (*websocket.Conn, error) {
	buffered := bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))
	req, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {}}
	return upgrader.Upgrade(hijacked{conn: conn, buffered: buffered}, req, nil)
}

// hijacked is a ResponseWriter that can only be hijacked. A websocket.Upgrader calls no other method, as long as
// its Error field is set.
type hijacked struct {
	http.ResponseWriter
	conn     net.Conn
	buffered *bufio.ReadWriter
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.conn, h.buffered, nil }
