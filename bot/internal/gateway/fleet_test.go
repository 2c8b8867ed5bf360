package gateway

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/fakediscord"
)

func TestEveryShardBringsItsServersInteractions(t *testing.T) {
	t.Parallel()
	const shards = 4
	w := newWorld(t)
	w.SetLimits(fakediscord.Limits{Shards: shards, MaxConcurrency: shards, Remaining: 1000})
	b := w.start()
	want(t, b.online, true)
	for range shards { // each new server is on the next shard
		want(t, b.interactions, w.play().ID)
	}
	if stats := w.Stats(); stats.Online != shards || stats.Identifies != shards {
		t.Errorf("got %+v", stats)
	}
}

func TestALoneShardAsksForTheGatewayOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var asked atomic.Int32
	w.Intercept(func(r fakediscord.Request) *fakediscord.Fault {
		if strings.HasSuffix(r.Path, "/gateway/bot") {
			asked.Add(1)
		}
		return nil
	})
	want(t, w.start().online, true)
	if asked.Load() != 1 {
		t.Errorf("asked %d times", asked.Load())
	}
}

func TestTooFewShardsStartOverWithTheNewNumber(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	b := w.start()
	want(t, b.online, true)
	w.SetLimits(fakediscord.Limits{Shards: 3, MaxConcurrency: 3, Remaining: 999})
	w.ForgetIdentifies()
	w.CloseConnections(closeShardingRequired)
	want(t, b.online, false, true)
	for range 3 {
		want(t, b.interactions, w.play().ID)
	}
	if stats := w.Stats(); stats.Online != 3 || stats.Identifies != 4 {
		t.Errorf("got %+v", stats)
	}
}

func TestOneShardsDropResumesAlone(t *testing.T) {
	t.Parallel()
	s, b := scriptedShards(t, quick, 2)
	steady := s.identifies().ready().send(interaction(2, "a"))
	want(t, b.interactions, "a")
	if len(b.online) > 0 {
		t.Fatal("online with a shard missing")
	}
	s.identifies().ready().Close()
	want(t, b.online, true, false)
	steady.send(interaction(3, "b"))
	want(t, b.interactions, "b")
	s.resumes(1).send(interaction(2, "c"), `{"op":0,"s":3,"t":"RESUMED","d":{}}`)
	want(t, b.interactions, "c")
	want(t, b.online, true)
}

func TestOneShardsFatalCloseStopsAll(t *testing.T) {
	t.Parallel()
	s, b := scriptedShards(t, quick, 2)
	other := s.identifies().ready()
	s.identifies().ready().closeWith(closeBadToken)
	other.closedWith(websocket.CloseNormalClosure)
	if err := next(t, b.result); !errors.Is(err, rest.ErrUnauthorized) {
		t.Errorf("got %v", err)
	}
}
