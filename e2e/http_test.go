package e2e

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"io"
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

var discordsKey = fake.SigningKey

// overHTTP sets the bot up to take interactions over HTTP.
func (w *world) overHTTP() {
	w.env["DISCORD_PUBLIC_KEY"] = hex.EncodeToString(discordsKey[ed25519.SeedSize:])
	w.env["MANCALA_LISTEN"] = "127.0.0.1:0"
	w.SetPortal(fake.Portal{EndpointURL: "https://bot.invalid/interactions"})
}

var poster = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// post delivers an interaction as Discord would.
func (w *world) post(address string, payload []byte) (status int, err error) {
	now := time.Now()
	if w.clock != nil {
		now = w.clock.Now()
	}
	status, _, err = w.postSigned(address, payload, signature(discordsKey, now, payload))
	return status, err
}

func signature(key ed25519.PrivateKey, at time.Time, payload []byte) http.Header {
	stamp := strconv.FormatInt(at.Unix(), 10)
	return http.Header{
		"X-Signature-Timestamp": {stamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(key, append([]byte(stamp), payload...)))},
	}
}

func (w *world) postSigned(address string, payload []byte, header http.Header) (status int, body string, err error) {
	req, err := http.NewRequestWithContext(w.ctx, http.MethodPost, "http://"+address+"/interactions", bytes.NewReader(payload))
	if err != nil {
		return 0, "", err
	}
	req.Header = header
	resp, err := poster.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data), err
}

// runningOverHTTP returns a world whose bot has no gateway, and that bot's address.
func runningOverHTTP(t *testing.T) (*world, string) {
	w := newWorld(t)
	w.overHTTP()
	return w, w.startOverHTTP()
}

func (w *world) startOverHTTP() (address string) {
	ctx, cancel := context.WithCancel(w.ctx)
	var bot sync.WaitGroup
	w.store, w.stop = newSpyStore(), func() { cancel(); bot.Wait() }
	bot.Go(func() { w.run(ctx, w.store) })
	w.logs("taking interactions over HTTP", 1)
	return w.addresses()[0]
}

func TestGameIsPlayedOverHTTPWithNoGateway(t *testing.T) {
	w, address := runningOverHTTP(t)
	w.DeliverBy(func(payload []byte) {
		if status, err := w.post(address, payload); status != http.StatusAccepted {
			t.Errorf("got status %d (err %v), want 202", status, err)
		}
	})
	g := w.newGame(kalah)
	g.play(lineTo(kalah, wonBy(mancala.A)))
	w.says(g.board(), "**wins", "Rating")
	if status, body := w.get(address, "/healthz"); status != http.StatusOK || w.Stats().Connections > 0 {
		t.Errorf("health is %d %q after %d gateway connections, want 200 and none", status, body, w.Stats().Connections)
	}
}

func TestEndpointTakesOnlyWhatDiscordSignedLately(t *testing.T) {
	w, address := runningOverHTTP(t)
	now, ping, large := w.clock.Now(), []byte(`{"id":"1","type":1,"token":"t"}`), bytes.Repeat([]byte(" "), 257<<10)
	restamped := signature(discordsKey, now.Add(-time.Hour), ping)
	restamped.Set("X-Signature-Timestamp", strconv.FormatInt(now.Unix(), 10))
	for name, c := range map[string]struct {
		payload []byte
		header  http.Header
		want    int
	}{
		"a ping":             {ping, signature(discordsKey, now.Add(-time.Minute), ping), http.StatusOK},
		"no signature":       {ping, http.Header{}, http.StatusUnauthorized},
		"another key":        {ping, signature(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, 32)), now, ping), http.StatusUnauthorized},
		"another body":       {append(ping, ' '), signature(discordsKey, now, ping), http.StatusUnauthorized},
		"another timestamp":  {ping, restamped, http.StatusUnauthorized},
		"a stale timestamp":  {ping, signature(discordsKey, now.Add(-6*time.Minute), ping), http.StatusUnauthorized},
		"a future timestamp": {ping, signature(discordsKey, now.Add(6*time.Minute), ping), http.StatusUnauthorized},
		"an oversized body":  {large, signature(discordsKey, now, large), http.StatusRequestEntityTooLarge},
		"not an interaction": {[]byte("[]"), signature(discordsKey, now, []byte("[]")), http.StatusBadRequest},
	} {
		status, body, err := w.postSigned(address, c.payload, c.header)
		if status != c.want || status == http.StatusOK && body != `{"type":1}` {
			t.Errorf("%s: got %d %q (err %v), want %d", name, status, body, err, c.want)
		}
	}
}

func TestPublicKeyMustBeWholeAndNeedsAnAddress(t *testing.T) {
	w := newWorld(t)
	w.overHTTP()
	delete(w.env, "MANCALA_LISTEN")
	w.givesUp("MANCALA_LISTEN")
	w.env["DISCORD_PUBLIC_KEY"] = "abcd"
	w.givesUp("64")
}
