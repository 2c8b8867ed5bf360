package bot

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	mt "mancalabot/internal/match/matchtest"
)

func TestTheEndpointTakesOnlyWhatDiscordJustSigned(t *testing.T) {
	ours := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	other := ed25519.NewKeyFromSeed([]byte(strings.Repeat("x", ed25519.SeedSize)))
	padded := func(size int) string { return unknownClick + strings.Repeat(" ", size-len(unknownClick)) }
	for name, c := range map[string]struct {
		body, added, without string
		otherKey, closed     bool
		age                  time.Duration
		status, replies      int
		answer               string
	}{
		"a click":         {status: 202, replies: 1},
		"a ping":          {body: `{"type":1}`, status: 200, answer: `{"type":1}`},
		"another key":     {otherKey: true, status: 401},
		"a changed body":  {added: " ", status: 401},
		"no signature":    {without: "X-Signature-Ed25519", status: 401},
		"no timestamp":    {without: "X-Signature-Timestamp", status: 401},
		"the oldest":      {age: 5 * time.Minute, status: 202, replies: 1},
		"too old":         {age: 5*time.Minute + time.Second, status: 401},
		"from the future": {age: -5*time.Minute - time.Second, status: 401},
		"the largest":     {body: padded(256 << 10), status: 202, replies: 1},
		"too large":       {body: padded(256<<10 + 1), status: 413},
		"no interaction":  {body: `[]`, status: 400},
		"while stopping":  {closed: true, status: 503},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b, d := recordedBot(t)
				b.PublicKey = ours.Public().(ed25519.PublicKey)
				key, body, stamp := ours, cmp.Or(c.body, unknownClick), fmt.Sprint(time.Now().Add(-c.age).Unix())
				if c.otherKey {
					key = other
				}
				r, w := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/interactions", strings.NewReader(body+c.added)), httptest.NewRecorder()
				r.Header.Set("X-Signature-Timestamp", stamp)
				r.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(key, []byte(stamp+body))))
				r.Header.Del(c.without)

				e := b.newEndpoint(t.Context())
				e.closed = c.closed
				e.ServeHTTP(w, r)
				b.replies.Wait()
				mt.Same(t, "status", w.Code, c.status)
				mt.Same(t, "replies", len(d.calls), c.replies)
				if c.status < 300 {
					mt.Same(t, "answer", w.Body.String(), c.answer)
				}
			})
		})
	}
}
