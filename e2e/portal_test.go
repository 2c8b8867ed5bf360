package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
)

func TestEndpointURLWithoutAKeyIsRefused(t *testing.T) {
	w := newWorld(t)
	w.SetPortal(fake.Portal{EndpointURL: "https://bot.invalid/interactions"})
	w.givesUp("Interactions Endpoint URL")
	if w.Stats().Connections > 0 || len(w.Commands()) > 0 {
		t.Error("the bot logged in or registered commands")
	}
}

func TestKeyOfAnotherApplicationIsRefused(t *testing.T) {
	w := newWorld(t)
	w.overHTTP()
	w.env["DISCORD_PUBLIC_KEY"] = strings.Repeat("ab", 32)
	if code := w.run(w.ctx, newSpyStore()); code != 1 || !strings.Contains(w.log.String(), "copy the Public Key") {
		t.Errorf("got exit code %d, want 1 and where the key is", code)
	}
}

func TestKeyWithoutAnEndpointURLWarnsAndAnswersThePortal(t *testing.T) {
	w := newWorld(t)
	w.overHTTP()
	w.SetPortal(fake.Portal{})
	address := w.startOverHTTP()
	w.logs("has no Interactions Endpoint URL", 1)
	if status, err := w.post(address, []byte(`{"id":"1","type":1,"token":"t"}`)); status != http.StatusOK {
		t.Errorf("the portal's ping got %d (err %v)", status, err)
	}
}

func TestCodeGrantWarnsAndGamesGoOn(t *testing.T) {
	w := newWorld(t)
	w.SetPortal(fake.Portal{RequireCodeGrant: true})
	w.start()
	w.logs("turn off Requires OAuth2 Code Grant", 1)
	w.newGame(kalah).play("3")
}

func TestChangingTheGuildIDLeavesEachCommandListedOnce(t *testing.T) {
	w := running(t)
	other, n := w.NewGuild(), len(w.Commands())
	listed := func(global, here, there int) {
		t.Helper()
		w.await("the commands to move", func() bool {
			return len(w.Commands()) == global && len(w.Commands(w.guild)) == here && len(w.Commands(other)) == there
		})
	}
	restartWith := func(guild string) {
		w.stop()
		w.env["DISCORD_GUILD_ID"] = guild
		w.start()
	}
	restartWith(w.guild.ID)
	listed(0, n, 0)
	restartWith(other.ID)
	listed(0, 0, n)
	restartWith("")
	listed(n, n, n)

	for range 200 { // so that the next is on the second page of servers
		w.NewGuild()
	}
	other = w.NewGuild()
	restartWith(other.ID)
	listed(0, 0, n)
	w.stop()
	delete(w.env, "DISCORD_GUILD_ID")
	w.overHTTP()
	w.startOverHTTP()
	listed(n, n, n)
}

func TestFailedRegistrationServesTheOldCommandsAndIsTriedAgain(t *testing.T) {
	w := newWorld(t)
	w.env["DISCORD_GUILD_ID"] = w.guild.ID
	w.start()
	g := w.newGame(kalah)
	w.stop()
	var broken atomic.Bool
	broken.Store(true)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if broken.Load() && r.Method == http.MethodPut && r.Path == "/applications/"+fake.AppID+"/commands" {
			return &fake.Fault{Status: http.StatusInternalServerError}
		}
		return nil
	})
	delete(w.env, "DISCORD_GUILD_ID")
	w.start()
	w.logs("cannot register the commands", 1)
	g.play("3")
	w.private(w.command(g.mover(), g.channel, "help"))

	broken.Store(false)
	g.wait(10 * time.Second)
	w.await("global commands alone", func() bool {
		global := len(w.Commands())
		return global > 0 && len(w.Commands(w.guild)) == global
	})
}
