package bot

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/gateway"
)

const (
	// maxPayload is many times the largest interaction that these commands and boards can cause.
	maxPayload = 256 << 10
	// maxSkew allows for a wrong clock, and still keeps a recorded request from being played back later.
	maxSkew = 5 * time.Minute
	// holdRequest is how long the request waits for the reply to go out. By then it has been deferred.
	holdRequest = boards.DeferAfter + 500*time.Millisecond
)

// endpoint takes interactions over HTTP. They are answered by callback, as those from the gateway are,
// so no later edit can outrun the answer; the request itself gets an empty 202.
type endpoint struct {
	*bot
	replyCtx context.Context
	skew     *skewWatch

	mu     sync.RWMutex // held for reading while an interaction is admitted
	closed bool
}

func (b *bot) newEndpoint(replyCtx context.Context) *endpoint {
	return &endpoint{bot: b, replyCtx: replyCtx, skew: &skewWatch{
		clock: b.Clock, log: b.Log, discordTime: b.rest.Time, report: b.clockIsWrong,
		fresh: make(chan struct{}, 1), stale: make(chan struct{}, 1),
	}}
}

// clockIsWrong takes this replica out of play, or puts it back.
func (b *bot) clockIsWrong(wrong bool) {
	var fault error
	if wrong {
		fault = errWrongClock
		b.Referee.Uptime.SetOnline(false)
	} else {
		b.Referee.Uptime.Join()
	}
	if b.Fault != nil {
		b.Fault(fault)
	}
}

// serveHTTP takes interactions until ctx ends.
func (b *bot) serveHTTP(ctx, replyCtx context.Context) error {
	e := b.newEndpoint(replyCtx)
	b.Mux.Handle("POST /interactions", e)
	b.Referee.Uptime.Join()
	b.Log.Info("taking interactions over HTTP", "path", "/interactions")
	e.skew.run(ctx)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	return nil
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxPayload))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, "the body is too large", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil || !e.signed(r.Header, body) {
		http.Error(w, "invalid request signature", http.StatusUnauthorized)
		return
	}
	switch i, err := gateway.DecodeInteraction(body); {
	case err != nil:
		http.Error(w, "not an interaction", http.StatusBadRequest)
	case i.Type == discordgo.InteractionPing:
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"type":1}`)
	default:
		w.WriteHeader(e.take(r.Context(), i))
	}
}

// signed reports whether Discord sent this very body, and lately.
func (e *endpoint) signed(h http.Header, body []byte) bool {
	stamp := h.Get("X-Signature-Timestamp")
	seconds, stampErr := strconv.ParseInt(stamp, 10, 64)
	signature, err := hex.DecodeString(h.Get("X-Signature-Ed25519"))
	if stampErr != nil || err != nil || !ed25519.Verify(e.PublicKey, append([]byte(stamp), body...), signature) {
		return false
	}
	return e.skew.timely(time.Unix(seconds, 0))
}

// take starts on an interaction, and returns the status for its request.
func (e *endpoint) take(ctx context.Context, i gateway.Interaction) int {
	answered, done := context.WithTimeout(ctx, holdRequest)
	defer done()
	if !e.admitIfOpen(i, done) {
		return http.StatusServiceUnavailable // a proxy may safely try another replica
	}
	<-answered.Done()
	return http.StatusAccepted
}

func (e *endpoint) admitIfOpen(i gateway.Interaction, done func()) bool {
	e.mu.RLock()
	defer e.mu.RUnlock() // also in a panic, or the bot could never stop
	return !e.closed && e.admit(e.replyCtx, i, done)
}
