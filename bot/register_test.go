package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	mt "mancalabot/internal/match/matchtest"
)

func TestRegistration(t *testing.T) {
	const global, inGuild = "/commands", "/guilds/7/commands"
	for name, c := range map[string]struct {
		guild, listed string
		refusal       int // of a PUT
		calls         []string
		registered    bool
		err           string
	}{
		"everywhere":         {calls: []string{"PUT " + global}, registered: true},
		"in one server":      {guild: "7", listed: `[]`, calls: []string{"PUT " + inGuild, "GET " + global}, registered: true},
		"after a global run": {guild: "7", listed: `[{}]`, calls: []string{"PUT " + inGuild, "GET " + global, "PUT " + global + " none"}, registered: true},
		"not in that server": {guild: "7", refusal: 403, listed: `{"code":50001}`, calls: []string{"PUT " + inGuild}, err: "DISCORD_GUILD_ID"},
		"a refused token":    {refusal: 401, calls: []string{"PUT " + global}, err: "cannot register"},
		"left for later":     {refusal: 404, calls: []string{"PUT " + global}},
	} {
		t.Run(name, func(t *testing.T) {
			calls := make(chan string, 10)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				path, ours := strings.CutPrefix(r.URL.Path, "/v10/applications/1")
				if !ours {
					_, _ = io.WriteString(w, `{"id":"1"}`)
					return
				}
				if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPut && !strings.Contains(string(body), `"name":"mancala"`) {
					path += " none"
				}
				calls <- r.Method + " " + path
				if c.refusal != 0 {
					w.WriteHeader(c.refusal)
				}
				_, _ = io.WriteString(w, c.listed)
			}))
			b, _ := recordedBot(t)
			b.GuildID, b.rest = c.guild, mt.Must(rest.New(rest.Config{Token: "token", BaseURL: server.URL}))
			err := b.introduce(t.Context())
			server.Close()
			close(calls)

			if (err != nil) != (c.err != "") || err != nil && !strings.Contains(err.Error(), c.err) {
				t.Errorf("got the error %v, want %q", err, c.err)
			}
			var got []string
			for call := range calls {
				got = append(got, call)
			}
			mt.Same(t, "calls", got, c.calls)
			mt.Same(t, "registered", b.registered, c.registered)
		})
	}
}

func TestRegistrationIsTriedAgainAtGrowingIntervals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, d := recordedBot(t)
		var seconds []int
		succeeded := b.persist(t.Context(), "register", func(context.Context) error {
			if seconds = append(seconds, int(time.Since(d.start).Seconds())); len(seconds) < 9 {
				return errors.New("outage")
			}
			return nil
		})
		mt.Same(t, "succeeded", succeeded, true)
		mt.Same(t, "tries", seconds, []int{0, 10, 30, 70, 150, 310, 630, 1230, 1830})
	})
}

func TestCommandsAndLinksFollowWhatTheApplicationAllows(t *testing.T) {
	const invite, install, turnOn = "scope=bot", "integration_type=1", "tick User Install"
	for name, c := range map[string]struct {
		config, guild string
		anyone, admin string // installs and contexts
		logged        []string
	}{
		"both":         {config: `{"0":{},"1":{"oauth2_install_params":null}}`, anyone: "[0 1] [0 1 2]", admin: "[0] [0]", logged: []string{invite, install}},
		"servers only": {config: `{"0":{}}`, anyone: "[0] [0 1]", admin: "[0] [0]", logged: []string{invite, turnOn}},
		"not said":     {config: `null`, anyone: "[0] [0 1]", admin: "[0] [0]", logged: []string{invite, turnOn}},
		"users only":   {config: `{"1":{}}`, anyone: "[1] [0 1 2]", logged: []string{"tick Guild Install", install}},
		"one server":   {config: `{"0":{},"1":{}}`, guild: "7", anyone: "[] []", admin: "[] []", logged: []string{invite}},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			b := &bot{Config: Config{GuildID: c.guild, Log: slog.New(slog.NewTextHandler(&log, nil))}}
			mt.Same(t, "error", json.Unmarshal([]byte(`{"integration_types_config":`+c.config+`}`), &b.portal), nil)
			got := map[string]string{}
			for _, command := range b.definitions() {
				got[command.Name] = fmt.Sprint(command.Installs, command.Surfaces)
			}
			for _, command := range commands.Definitions() {
				want := c.anyone
				if command.Name == "mancala-admin" {
					want = c.admin
				}
				mt.Same(t, command.Name, got[command.Name], want)
			}
			b.logLinks()
			if !slices.EqualFunc(slices.Collect(strings.Lines(log.String())), c.logged, strings.Contains) {
				t.Errorf("want a line for each of %q in:\n%s", c.logged, &log)
			}
		})
	}
}

func TestAtABlockedAddressTheStartWaits(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, "<!DOCTYPE html>", http.StatusTooManyRequests)
	}))
	defer server.Close()
	var log strings.Builder
	b, _ := recordedBot(t)
	clock := clockwork.NewFakeClock()
	b.Clock, b.Log, b.rest = clock, slog.New(slog.NewTextHandler(&log, nil)), mt.Must(rest.New(rest.Config{Token: "token", BaseURL: server.URL}))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_ = clock.BlockUntilContext(ctx, 1)
		cancel()
	}()
	if err := b.introduce(ctx); !errors.Is(err, context.Canceled) || !strings.Contains(log.String(), "blocked this machine's address") || !strings.Contains(log.String(), "for=1h") {
		t.Errorf("got %v, and the log: %s", err, &log)
	}
}
