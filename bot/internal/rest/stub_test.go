package rest

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

const botToken = "bot.secret"

var click = Interaction{App: "1", ID: "2", Token: "click-secret"}

// answer is a scripted response, or a network error.
type answer struct {
	status int
	body   string
	header map[string]string
	err    error
	delay  time.Duration
}

type sent struct {
	*http.Request
	body string
	at   time.Duration // since the stub was made
}

// stub gives its answers in order, and then succeeds.
type stub struct {
	start time.Time

	mu     sync.Mutex
	script []answer
	sent   []sent
}

func (s *stub) RoundTrip(req *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.sent = append(s.sent, sent{req, string(body), time.Since(s.start)})
	a := answer{status: 200, body: `{"id":"9","url":"ws://gateway.test","resource":{"message":{"id":"9"}}}`}
	if req.Method == http.MethodPut {
		a.body = `[{"id":"9","name":"m"}]`
	}
	if len(s.script) > 0 {
		a, s.script = s.script[0], s.script[1:]
	}
	s.mu.Unlock()
	if a.delay > 0 {
		a.err = sleep(req.Context(), a.delay)
	}
	if a.err != nil {
		return nil, a.err
	}
	resp := &http.Response{StatusCode: a.status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(a.body))}
	for key, value := range a.header {
		resp.Header.Set(key, value)
	}
	return resp, nil
}

func stubbed(tb testing.TB, script ...answer) (*Client, *stub) {
	tb.Helper()
	s := &stub{start: time.Now(), script: script}
	c, err := newClient(Config{Token: botToken, BaseURL: "https://discord.test/api/"}, s)
	if err != nil {
		tb.Fatal(err)
	}
	return c, s
}

func errOf[T any](_ T, err error) error { return err }

func within(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}
