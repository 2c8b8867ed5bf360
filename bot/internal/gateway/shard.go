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

// shard keeps one of the bot's gateway sessions alive, reconnecting and resuming it whenever the connection is
// lost.
type shard struct {
	*fleet
	Log *slog.Logger // the fleet's logger, with this shard's id added
	id  int

	hadTurn bool // it has had its first turn to log in, and so has started the next shard
	online  bool
	resume  resumePoint
}

// resumePoint is what Discord needs to resume a session where it left off. The zero value means that the shard
// must log in afresh.
type resumePoint struct {
	url, session string
	seq          int64
}

func (s *shard) run(ctx context.Context) error {
	// Backoff spaces out only the connections that fail. This limiter also spaces out those that succeed and are
	// then dropped.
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
	if !s.hadTurn {
		s.hadTurn = true
		s.launchNext(ctx, s.id, turn)
	}
	return (&link{shard: s, url: turn.url, login: turn}).run(ctx)
}

func (s *shard) setOnline(online bool) {
	if s.online == online {
		return
	}
	s.online = online
	defer s.logPanic()
	s.shardChanged(s.id, online)
}

// covers reports whether a server's events come to this shard.
func (s *shard) covers(guild uint64) bool { return (guild>>22)%uint64(s.count) == uint64(s.id) }

func (s *shard) reportMembership(news Membership) {
	if s.OnMembership != nil {
		defer s.logPanic()
		s.OnMembership(news)
	}
}

// logPanic recovers from a panic and logs it. It must be called with defer.
func (s *shard) logPanic() {
	if p := recover(); p != nil {
		s.Log.Error("panic while handling a gateway event", "panic", redact(fmt.Sprint(p), s.Token), "stack", string(debug.Stack()))
	}
}

// backoff returns the wait before reconnecting. It doubles with each failure in a row, and is shortened at random
// by up to half so that shards do not all retry together.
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

// fatal returns an error that tells the host what to fix, if reconnecting cannot help with err. Otherwise it
// returns nil.
func fatal(err error) error {
	if errors.Is(err, rest.ErrUnauthorized) || websocket.IsCloseError(err, closeBadToken) {
		return fmt.Errorf("%w: reset it on the Bot page of the Developer Portal and use the new one", rest.ErrUnauthorized)
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != "" {
		return fmt.Errorf("the connection was closed by Discord with code %d: %s", closed.Code, fatalCloses[closed.Code])
	}
	return nil
}

// endsSession reports whether err means that the session cannot be resumed.
func endsSession(err error) bool {
	return errors.Is(err, errInvalidSession) || errors.Is(err, errSilentHandshake) ||
		websocket.IsCloseError(err, closeNotAuthenticated, closeBadSequence, closeSessionTimedOut)
}
