package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"mancalabot/bot/internal/rest"
)

const (
	reconnectBurst   = 5
	maxFailedResumes = 3
)

// shard supervises one session through all its connections.
type shard struct {
	*fleet
	Log *slog.Logger // the fleet's, naming this shard
	id  int

	begun  bool // it has had a turn to log in
	online bool
	resume resumePoint
}

// resumePoint is where a session left off. The zero value calls for a new one.
type resumePoint struct {
	url, session string
	seq          int64
}

func (s *shard) run(ctx context.Context) error {
	// Backoff slows connections that fail; this slows those that succeed and then drop.
	pace := rate.NewLimiter(rate.Every(s.timing.reconnect), reconnectBurst)
	for failures := 0; ; {
		err := s.connect(ctx)
		wasOnline := s.online
		s.setOnline(false)
		select {
		case <-ctx.Done():
			return nil
		default:
		}
		if websocket.IsCloseError(err, closeShardingRequired) {
			return err
		}
		if err := fatal(err); err != nil {
			return err
		}
		failures++
		if wasOnline {
			failures = 0
		}
		if endsSession(err) || failures >= maxFailedResumes {
			s.resume = resumePoint{}
		}
		wait := max(s.timing.backoff(failures), pace.Reserve().Delay())
		if refusal, ok := errors.AsType[*rest.Error](err); ok {
			wait = max(wait, refusal.RetryAfter)
		}
		reason := redact(err.Error(), s.Token)
		if wasOnline {
			s.Log.Info("reconnecting to Discord", "reason", reason)
		} else {
			s.Log.Warn("cannot connect to Discord; will try again", "reason", reason, "in", wait.Round(time.Millisecond))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
}

// connect makes one connection and returns why it ended.
func (s *shard) connect(ctx context.Context) error {
	if s.resume.session != "" {
		return (&link{shard: s, url: s.resume.url}).run(ctx)
	}
	turn, err := s.logins.wait(ctx, s.id)
	if err != nil {
		return err
	}
	defer turn.end(false)
	if !s.begun {
		s.begun = true
		s.admitted(ctx, s.id, turn)
	}
	return (&link{shard: s, url: turn.url, login: turn}).run(ctx)
}

func (s *shard) setOnline(online bool) {
	if s.online == online {
		return
	}
	s.online = online
	defer s.survive()
	s.shardChanged(s.id, online)
}

// covers reports whether a server's events come to this shard.
func (s *shard) covers(guild uint64) bool { return (guild>>22)%uint64(s.count) == uint64(s.id) }

func (s *shard) tell(news Membership) {
	if s.OnMembership != nil {
		defer s.survive()
		s.OnMembership(news)
	}
}

// survive, when deferred, logs a panic and stops it.
func (s *shard) survive() {
	if p := recover(); p != nil {
		s.Log.Error("panic while handling a gateway event", "panic", redact(fmt.Sprint(p), s.Token), "stack", string(debug.Stack()))
	}
}

// backoff doubles with each failure in a row, less up to half at random.
func (t timing) backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	d := min(t.minBackoff<<min(failures-1, 16), t.maxBackoff)
	return d - rand.N(d/2)
}

const (
	closeNotAuthenticated = 4003
	closeBadToken         = 4004
	closeBadSequence      = 4007
	closeSessionTimedOut  = 4009
	closeShardingRequired = 4011
)

var fatalCloses = map[int]string{
	4010: "it refused the shard number; update the bot",
	4012: "it no longer serves this gateway version; update the bot",
	4013: "it does not know the intents asked for; update the bot",
	4014: "the bot asked for a privileged intent; allow it on the Bot page of the Developer Portal",
}

// fatal returns what to tell the host if err rules out trying again, or else nil.
func fatal(err error) error {
	if errors.Is(err, rest.ErrUnauthorized) || websocket.IsCloseError(err, closeBadToken) {
		return fmt.Errorf("%w: reset it on the Bot page of the Developer Portal and use the new one", rest.ErrUnauthorized)
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != "" {
		return fmt.Errorf("the connection was closed by Discord with code %d: %s", closed.Code, fatalCloses[closed.Code])
	}
	return nil
}

func endsSession(err error) bool {
	return errors.Is(err, errInvalidSession) || errors.Is(err, errSilentHandshake) ||
		websocket.IsCloseError(err, closeNotAuthenticated, closeBadSequence, closeSessionTimedOut)
}
