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
	// maxPayload limits a request's body. It is many times the size of any interaction that the bot's commands and
	// buttons can cause.
	maxPayload = 256 << 10
	// maxSkew is how far a request's timestamp may be from the host's clock. It tolerates a clock that is a little
	// wrong, and stops a recorded request from being replayed much later.
	maxSkew = 5 * time.Minute
	// holdRequest is the longest that Discord's HTTP request is kept open while the bot replies. By then the
	// interaction has been either answered or deferred.
	holdRequest = boards.DeferAfter + 500*time.Millisecond
)

// endpoint receives interactions over HTTP. The request itself gets an empty 202, and the reply is sent in a
// separate call to Discord, as it is for the gateway. That way the bot knows when the reply has arrived, and a
// later edit cannot overtake it.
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

// clockIsWrong marks this replica as offline and unhealthy while its system clock is wrong, and as online again
// once the clock is right.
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

// serveHTTP accepts interactions over HTTP until ctx ends. Any that come later get a 503.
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

// signed reports whether the body has a valid signature from Discord, with a timestamp within maxSkew of now.
func (e *endpoint) signed(h http.Header, body []byte) bool {
	stamp := h.Get("X-Signature-Timestamp")
	seconds, stampErr := strconv.ParseInt(stamp, 10, 64)
	signature, err := hex.DecodeString(h.Get("X-Signature-Ed25519"))
	if stampErr != nil || err != nil || !ed25519.Verify(e.PublicKey, append([]byte(stamp), body...), signature) {
		return false
	}
	return e.skew.timely(time.Unix(seconds, 0))
}

// take admits an interaction, waits up to holdRequest for it to be answered, and returns the HTTP status for
// Discord's request.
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
	defer e.mu.RUnlock() // deferred, because a lock left held by a panic would block shutdown
	return !e.closed && e.admit(e.replyCtx, i, done)
}
