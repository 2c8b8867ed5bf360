package gateway

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/fakediscord"
)

// world is a stand-in for Discord with one command registered. Any breach of its rules fails the test.
type world struct {
	*fakediscord.Server
	t      *testing.T
	client *rest.Client
}

func newWorld(t *testing.T) world {
	t.Helper()
	server, err := fakediscord.New(clockwork.NewFakeClock())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if breaches := server.Violations(); len(breaches) > 0 {
			t.Error(breaches)
		}
		server.Close()
	})
	client, err := rest.New(rest.Config{Token: fakediscord.Token, BaseURL: server.URL() + "/api"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	commands := []rest.Command{{ApplicationCommand: &discordgo.ApplicationCommand{Name: "play", Description: "Play"}}}
	if _, err := client.PutCommands(t.Context(), fakediscord.AppID, "", commands); err != nil {
		t.Fatal(err)
	}
	return world{server, t, client}
}

func (w world) start() *bot { return start(w.t, w.URL()+"/api", fakediscord.Token, quick) }

func (w world) play() *fakediscord.Interaction {
	w.t.Helper()
	ix, err := w.Command(w.NewUser("Ada"), w.NewChannel(w.NewGuild()), "play")
	if err != nil {
		w.t.Fatal(err)
	}
	return ix
}

func TestACommandGivenWhileAwayArrivesOnceAndCanBeAnswered(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	b := w.start()
	want(t, b.online, true)
	for _, cut := range []func(){w.DropConnections, w.RequestReconnect, func() { w.CloseConnections(4000) }} {
		want(t, b.interactions, w.play().ID)
		cut()
		missed := w.play()
		want(t, b.online, false, true)
		want(t, b.interactions, missed.ID)

		ix := rest.Interaction{App: fakediscord.AppID, ID: missed.ID, Token: missed.Token}
		sent, err := w.client.Reply(t.Context(), ix, rest.Message{Content: "hi", Files: []rest.File{{Name: "a.txt", Data: []byte("a")}}})
		if m, _ := missed.Original(); err != nil || m.ID != sent.ID || len(m.Attachments) != 1 {
			t.Fatalf("got id %q, %v; the message is %+v", sent.ID, err, m)
		}
	}
	if stats := w.Stats(); stats.Identifies != 1 || stats.Resumes != 3 {
		t.Errorf("got %+v", stats)
	}
}

func TestAnInvalidatedSessionCostsOneLogin(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	b := w.start()
	want(t, b.online, true)
	w.ForgetIdentifies()
	w.InvalidateSessions(false)
	want(t, b.online, false, true)
	want(t, b.interactions, w.play().ID)
	if stats := w.Stats(); stats.Identifies != 2 || stats.FailedResumes != 0 {
		t.Errorf("got %+v", stats)
	}
}

func TestAnOutageIsOutlasted(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var requests atomic.Int32
	w.Intercept(func(fakediscord.Request) *fakediscord.Fault {
		if requests.Add(1) <= 3 {
			return &fakediscord.Fault{Status: 503, HTML: true}
		}
		return nil
	})
	b := w.start()
	want(t, b.online, true)

	w.RefuseConnections(true)
	w.ForgetIdentifies()
	w.DropConnections()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := w.Await(ctx, func() bool { return w.Stats().Refused > maxFailedResumes }); err != nil {
		t.Fatal(err)
	}
	w.RefuseConnections(false)
	want(t, b.online, false, true)
	want(t, b.interactions, w.play().ID)
}

func TestAWrongTokenEndsRunBeforeAnyLogin(t *testing.T) {
	t.Parallel()
	server, err := fakediscord.New(clockwork.NewFakeClock())
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	err = next(t, start(t, server.URL()+"/api", "wrong-secret", quick).result)
	if !errors.Is(err, rest.ErrUnauthorized) || strings.Contains(err.Error(), "secret") || server.Stats().Connections != 0 {
		t.Errorf("got %v, %+v", err, server.Stats())
	}
}
