package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

var (
	errReconnect       = errors.New("asked to reconnect")
	errInvalidSession  = errors.New("the session is no longer valid")
	errSilentHandshake = errors.New("no answer during the handshake")
	errDeadLink        = errors.New("a heartbeat went unanswered")
)

// link is one connection: a socket to Discord, a discordgo session, and the relay between them.
type link struct {
	*shard
	url   string
	login *turn // nil when resuming

	remote     *socket
	local      *session
	heartbeat  time.Duration // 0 until Discord says hello
	dispatched bool          // at least one event has been passed to discordgo
	seq        atomic.Int64  // the last event's sequence number, even if it was not passed to discordgo
	liveness   *liveness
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
	l.seq.Store(resume.seq)
	l.liveness = l.Monitor.listen(l.id, ctx.Done())
	wg.Go(func() { cancel(l.probe(ctx)) })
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
	if since, silent := l.liveness.silence(); silent && l.online && l.OnSilence != nil {
		l.OnSilence(l.id, since)
	}
	return context.Cause(ctx)
}

// relayUp forwards discordgo's frames to Discord. A new Session always sends Identify, to log in afresh, and
// cannot be told of an earlier session. So when resuming, relayUp sends Resume instead of that frame.
func (l *link) relayUp(resume resumePoint) error {
	for {
		_, data, err := l.local.conn.ReadMessage()
		if err != nil {
			return fmt.Errorf("read from discordgo: %w", err)
		}
		f, err := readFrame(data)
		if err != nil {
			return err
		}
		if f.op == opHeartbeat {
			l.sendHeartbeat()
			continue
		}
		if f.op == opIdentify && l.login == nil {
			if data, err = resume.frame(l.Token); err != nil {
				return err
			}
		}
		l.remote.send(data)
		if f.op == opIdentify && l.login != nil {
			l.login.end(true)
		}
	}
}

func (l *link) sendHeartbeat() {
	l.liveness.noteHeartbeat()
	l.remote.send(fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, l.seq.Load()))
}

func (r resumePoint) frame(token string) ([]byte, error) {
	type resume struct {
		Token   string `json:"token"`
		Session string `json:"session_id"`
		Seq     int64  `json:"seq"`
	}
	data, err := json.Marshal(resume{"Bot " + token, r.session, r.seq})
	return fmt.Appendf(nil, `{"op":%d,"d":%s}`, opResume, data), err
}

// relayDown reads and handles Discord's frames until the connection fails or falls silent.
func (l *link) relayDown(ctx context.Context) error {
	l.expectProgress()
	for {
		data, err := l.remote.read()
		if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
			if l.online {
				return errDeadLink
			}
			return errSilentHandshake
		}
		if err != nil {
			return err
		}
		l.liveness.noteFrame()
		if err := l.receive(ctx, data); err != nil {
			return err
		}
	}
}

// expectProgress sets the socket's read deadline: for the next step of the handshake or, once the shard is online,
// for the acknowledgement of the next heartbeat.
func (l *link) expectProgress() {
	wait := l.timing.handshake
	if l.online {
		wait = l.heartbeat + l.timing.ack
	}
	_ = l.remote.SetReadDeadline(time.Now().Add(wait)) // if this fails, the next read fails too
}

// receive handles one frame from Discord. discordgo never gets Discord's own bytes, only frames rebuilt here,
// because a malformed frame could make it panic.
func (l *link) receive(ctx context.Context, text []byte) error {
	defer l.logPanic()
	f, err := readFrame(text)
	if err != nil {
		l.Log.Warn("ignored a gateway frame that could not be read")
		return nil // reconnecting would not help, since Discord would send the same frame again
	}
	switch f.op {
	case opDispatch:
		return l.dispatch(ctx, f)
	case opHello:
		return l.handleHello(f)
	case opHeartbeat:
		l.sendHeartbeat()
	case opHeartbeatAck:
		if l.online {
			l.expectProgress()
		}
		// discordgo's Open deadlocks if a heartbeat is acknowledged before the first event, so those
		// acknowledgements are not passed on.
		if l.dispatched {
			return l.local.send(fmt.Appendf(nil, `{"op":%d}`, opHeartbeatAck))
		}
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if f.data.Raw == "true" {
			return errReconnect
		}
		return errInvalidSession
	}
	return nil
}

func (l *link) handleHello(f incoming) error {
	if l.heartbeat != 0 {
		return nil
	}
	// An interval outside this range would make discordgo's heartbeat ticker panic.
	interval := f.data.Get("heartbeat_interval").Int()
	if interval <= 0 || interval > math.MaxInt32 {
		return errors.New("the gateway named no heartbeat interval")
	}
	l.heartbeat = time.Duration(interval) * time.Millisecond
	return l.local.send(fmt.Appendf(nil, `{"op":%d,"d":{"heartbeat_interval":%d}}`, opHello, interval))
}

// dispatch handles one event completely before the next is read. That keeps the sequence number for resuming
// exact, so after a reconnect no event is lost or handled twice.
func (l *link) dispatch(ctx context.Context, f incoming) error {
	if !l.online {
		defer l.expectProgress()
	}
	if f.kind == "INTERACTION_CREATE" && l.Shed != nil && l.Shed(glimpse(f.data)) {
		l.seq.Store(f.seq)
		l.resume.seq = f.seq
		return nil
	}
	text, err := f.event()
	if err != nil && f.kind == "READY" {
		return fmt.Errorf("the gateway's READY could not be read: %w", err)
	} else if err != nil {
		l.Log.Warn("ignored a gateway event that could not be read", "event", f.kind, "err", redact(err.Error(), l.Token))
	}
	l.seq.Store(f.seq)
	if text == nil {
		l.resume.seq = f.seq
		return nil
	}
	event, err := l.local.dispatch(ctx, text)
	if err != nil {
		return err
	}
	l.dispatched, l.resume.seq = true, f.seq
	switch e := event.Struct.(type) {
	case *discordgo.Ready:
		l.resume.session, l.resume.url = e.SessionID, cmp.Or(f.data.Get("resume_gateway_url").Str, l.url)
		if e.Guilds != nil { // a missing list must not be read as every server having removed the bot
			news := Membership{Covers: l.covers}
			for _, guild := range e.Guilds {
				news.Guilds = append(news.Guilds, guild.ID)
			}
			l.reportMembership(news)
		}
		l.setOnline(true)
	case *discordgo.GuildCreate:
		l.reportMembership(Membership{Guilds: []string{e.ID}})
	case *discordgo.GuildDelete:
		if !e.Unavailable {
			l.reportMembership(Membership{Guilds: []string{e.ID}, Removed: true})
		}
	case *discordgo.Resumed:
		l.setOnline(true)
	case *discordgo.InteractionCreate:
		l.OnInteraction(complete(e.Interaction, f.data))
	}
	return nil
}
