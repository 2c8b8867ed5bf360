package demo_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
	"mancalabot/cli/internal/demo"
	"mancalabot/internal/fakediscord"
)

// config returns a demo of the real bot, on a free port, and lets the test run beside others.
func config(t *testing.T) demo.Config {
	t.Helper()
	return configAt(t, clockwork.NewRealClock())
}

// skippingClock is the real clock, which a test can set forward.
type skippingClock struct {
	clockwork.Clock
	skipped atomic.Int64
}

func (c *skippingClock) skip(d time.Duration)            { c.skipped.Add(int64(d)) }
func (c *skippingClock) Now() time.Time                  { return c.Clock.Now().Add(time.Duration(c.skipped.Load())) }
func (c *skippingClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }
func (c *skippingClock) Until(t time.Time) time.Duration { return t.Sub(c.Now()) }

func configAt(t *testing.T, clock clockwork.Clock) demo.Config {
	t.Helper()
	t.Parallel()
	discord, err := fakediscord.New(clock)
	check(t, err)
	t.Cleanup(discord.Close)
	stockEmoji(t, discord)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	dir := t.TempDir()
	env := map[string]string{"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL() + "/api"}
	return demo.Config{Discord: discord, Listener: listener, Bot: func(ctx context.Context) error {
		var log strings.Builder
		if cli.Run(ctx, cli.Env{
			Stdout: io.Discard, Stderr: &log, Dir: dir, Clock: clock, EmojiPause: -1,
			Getenv: func(name string) string { return env[name] },
		}) != 0 {
			return fmt.Errorf("the bot failed: %s", &log)
		}
		return nil
	}}
}

// start runs the demo for the rest of the test and returns its address.
func start(t *testing.T, c demo.Config) string {
	t.Helper()
	ready, done := make(chan struct{}), make(chan error, 1)
	c.Ready = func() { close(ready) }
	go func() { done <- demo.Run(t.Context(), c) }()
	select {
	case <-ready:
	case err := <-done:
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := <-done; !errors.Is(err, context.Canceled) {
			t.Errorf("the demo ended with %v", err)
		}
	})
	return "http://" + c.Listener.Addr().String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestABotThatFailsEndsTheDemo(t *testing.T) {
	c, broken := config(t), errors.New("broken")
	c.Bot = func(context.Context) error { return broken }
	if err := demo.Run(t.Context(), c); !errors.Is(err, broken) {
		t.Errorf("got %v, want the bot's error", err)
	}
}

func TestOnlyThePagesOwnRequestsAreServed(t *testing.T) {
	url := start(t, config(t))
	for _, c := range []struct {
		name, method, path, host, origin, body string
		want                                   int
	}{
		{name: "the page", method: "GET", path: "/", want: 200},
		{name: "localhost", method: "GET", path: "/state", host: "localhost:8080", want: 200},
		{name: "own origin", method: "POST", path: "/restart", origin: url, want: 200},
		{name: "other origin", method: "POST", path: "/restart", origin: "http://other.example", want: 403},
		{name: "rebound name", method: "GET", path: "/state", host: "other.example", want: 403},
		{name: "long body", method: "POST", path: "/act", body: `{"user":"` + strings.Repeat("1", 20_000) + `"}`, want: 400},
		{name: "stranger", method: "POST", path: "/act", body: `{"user":"1"}`, want: 422},
		{name: "no such file", method: "GET", path: "/files/1", want: 404},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, url+c.path, strings.NewReader(c.body))
		check(t, err)
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%s: got %d, want %d", c.name, response.StatusCode, c.want)
		}
		if policy := response.Header.Get("Content-Security-Policy"); c.want == 200 && !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s: the content policy is %q", c.name, policy)
		}
	}
}
