package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

var (
	errReconnect       = errors.New("asked to reconnect")
	errInvalidSession  = errors.New("the session is no longer valid")
	errSilentHandshake = errors.New("no answer during the handshake")
	errDeadLink        = errors.New("a heartbeat went unanswered")
)

type frame struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
}

// link is one connection: a socket to Discord, a discordgo session, and the relay between them.
type link struct {
	*shard
	url   string
	login *turn // nil when resuming

	remote     *socket
	local      *session
	heartbeat  time.Duration // 0 until Discord says hello
	dispatched bool
}

// run relays until the connection ends, and returns why it did.
func (l *link) run(parent context.Context) (err error) {
	if l.remote, err = dial(parent, l.url, l.timing.handshake); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(parent)
	l.local, err = l.openSession(ctx, cancel)
	if err != nil {
		l.remote.drop()
		return err
	}
	var wg sync.WaitGroup
	resume := l.resume
	wg.Go(func() { cancel(l.relayUp(resume)) })
	wg.Go(func() {
		<-ctx.Done()
		if parent.Err() != nil {
			l.remote.sayGoodbye()
		}
		l.remote.drop()
		l.local.close()
	})
	cancel(l.relayDown(ctx))
	wg.Wait()
	return context.Cause(ctx)
}

// relayUp passes on what discordgo sends. A new Session always identifies, and
// cannot be told of an old session, so a resume takes the place of that frame.
func (l *link) relayUp(resume resumePoint) error {
	for {
		_, data, err := l.local.conn.ReadMessage()
		if err != nil {
			return fmt.Errorf("read from discordgo: %w", err)
		}
		var f frame
		if err := json.Unmarshal(data, &f); err != nil {
			return err
		}
		if f.Op == opIdentify && l.login == nil {
			if data, err = resume.frame(l.Token); err != nil {
				return err
			}
		}
		// relayDown will meet any failure too, and may find a close code that explains it.
		_ = l.remote.WriteMessage(websocket.TextMessage, data)
		if f.Op == opIdentify && l.login != nil {
			l.login.end(true)
		}
	}
}

func (r resumePoint) frame(token string) ([]byte, error) {
	data, err := json.Marshal(struct {
		Token   string `json:"token"`
		Session string `json:"session_id"`
		Seq     int64  `json:"seq"`
	}{"Bot " + token, r.session, r.seq})
	if err != nil {
		return nil, err
	}
	return json.Marshal(frame{opResume, data})
}

func (l *link) relayDown(ctx context.Context) error {
	l.expectProgress()
	for {
		_, data, err := l.remote.ReadMessage()
		if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
			if l.online {
				return errDeadLink
			}
			return errSilentHandshake
		}
		if err != nil {
			return err
		}
		if err := l.receive(ctx, trim(data)); err != nil {
			return err
		}
	}
}

// expectProgress restarts the wait for the handshake's next step or, once
// online, for the next heartbeat's acknowledgement.
func (l *link) expectProgress() {
	wait := l.timing.handshake
	if l.online {
		wait = l.heartbeat + l.timing.ack
	}
	_ = l.remote.SetReadDeadline(time.Now().Add(wait)) // fails only if the next read will
}

func (l *link) receive(ctx context.Context, data []byte) error {
	// Whatever decodes here will decode in discordgo, so dispatch never waits in vain.
	var f *discordgo.Event
	if err := json.Unmarshal(data, &f); err != nil || f == nil {
		l.Log.Warn("ignored a gateway frame that could not be read")
		return nil //nolint:nilerr // A resume would only replay it.
	}
	switch f.Operation {
	case opDispatch:
		return l.dispatch(ctx, data)
	case opHello:
		var hello struct {
			Interval int32 `json:"heartbeat_interval"`
		}
		if err := json.Unmarshal(f.RawData, &hello); err != nil || hello.Interval <= 0 {
			return errors.New("the gateway named no heartbeat interval")
		}
		l.heartbeat = time.Duration(hello.Interval) * time.Millisecond
		return l.local.send(data)
	case opHeartbeat:
		return l.local.send(data)
	case opHeartbeatAck:
		if l.online {
			l.expectProgress()
		}
		// Any earlier, it would deadlock Open.
		if l.dispatched {
			return l.local.send(data)
		}
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if string(f.RawData) == "true" {
			return errReconnect
		}
		return errInvalidSession
	}
	return nil
}

// dispatch finishes with one event before the next is read, so that the resume
// point is exact: nothing is lost and nothing is handled twice.
func (l *link) dispatch(ctx context.Context, data []byte) error {
	event, err := l.local.dispatch(ctx, data)
	if err != nil {
		return err
	}
	l.dispatched, l.resume.seq = true, event.Sequence
	handshaking := !l.online
	switch e := event.Struct.(type) {
	case *discordgo.Ready:
		var ready struct {
			URL string `json:"resume_gateway_url"`
		}
		_ = json.Unmarshal(event.RawData, &ready) // without it, the first address serves
		l.resume.session, l.resume.url = e.SessionID, cmp.Or(ready.URL, l.url)
		news := Membership{Covers: l.covers}
		for _, guild := range e.Guilds {
			news.Guilds = append(news.Guilds, guild.ID)
		}
		l.tell(news)
		l.setOnline(true)
	case *discordgo.GuildCreate:
		if e.Guild != nil {
			l.tell(Membership{Guilds: []string{e.ID}})
		}
	case *discordgo.GuildDelete:
		if e.Guild != nil && !e.Unavailable {
			l.tell(Membership{Guilds: []string{e.ID}, Removed: true})
		}
	case *discordgo.Resumed:
		l.setOnline(true)
	case *discordgo.InteractionCreate:
		l.deliver(e.Interaction, event.RawData)
	}
	if handshaking {
		l.expectProgress()
	}
	return nil
}

func (l *link) deliver(ix *discordgo.Interaction, payload []byte) {
	// discordgo leaves blank what it cannot decode, and has logged why.
	if ix == nil || ix.ID == "" {
		return
	}
	defer l.survive()
	l.OnInteraction(complete(ix, payload))
}
