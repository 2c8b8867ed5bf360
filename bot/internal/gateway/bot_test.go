package gateway

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
)

// patience is how long a test waits for something to happen. Only a failing test waits that long.
const patience = 20 * time.Second

var quick = timing{
	handshake:  time.Hour,
	ack:        time.Hour,
	probe:      time.Hour,
	identify:   time.Millisecond,
	reconnect:  time.Millisecond,
	minBackoff: time.Millisecond,
	maxBackoff: 10 * time.Millisecond,
}

// bot is a running gateway, seen from its caller's side.
type bot struct {
	stop         context.CancelFunc
	result       chan error
	online       chan bool
	interactions chan string // ids
	silences     chan time.Time
	clock        *clockwork.FakeClock
	monitor      *Monitor
}

func start(t *testing.T, api, token string, timing timing) *bot {
	t.Helper()
	client, err := rest.New(rest.Config{Token: token, BaseURL: api})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	clock := clockwork.NewFakeClock()
	b := &bot{stop, make(chan error, 1), make(chan bool, 100), make(chan string, 100), make(chan time.Time, 100), clock, NewMonitor(clock)}
	up := map[int]bool{}
	go func() {
		defer close(b.result)
		b.result <- run(ctx, Config{
			Token:     token,
			REST:      client,
			Log:       slog.New(slog.NewTextHandler(t.Output(), nil)),
			Monitor:   b.monitor,
			OnSilence: func(_ int, since time.Time) { b.silences <- since },
			OnShard: func(id, count int, online bool) { // b.online hears whether every shard is
				wasWhole := len(up) == count
				delete(up, id)
				if online {
					up[id] = true
				}
				if whole := len(up) == count; whole != wasWhole {
					b.online <- whole
				}
			},
			Shed: func(g Glimpse) bool { return g.ID == "shed" },
			OnInteraction: func(ix Interaction) {
				if ix.ID == "panic" {
					panic("in a handler")
				}
				b.interactions <- ix.ID
			},
		}, timing)
	}()
	t.Cleanup(func() {
		stop()
		want(t, b.result, nil)
		client.Close()
	})
	return b
}

func next[T any](t *testing.T, c <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-c:
	case <-time.After(patience):
		t.Fatal("nothing arrived")
	}
	return v
}

func want[T comparable](t *testing.T, c <-chan T, values ...T) {
	t.Helper()
	for _, v := range values {
		if got := next(t, c); got != v {
			t.Fatalf("got %v, want %v", got, v)
		}
	}
}
