package e2e

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

const serverList = "/users/@me/guilds"

func (w *world) serverRecord(g fake.Guild) prefs.Server {
	s, _ := w.store.Server(w.ctx, idOf[match.GuildID](g.ID))
	return s
}

func (w *world) knowsServers(n int) {
	w.t.Helper()
	w.within("the servers to be known", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { all, _ := w.store.Servers(ctx); return len(all) == n })
	})
}

// hourly lets hours pass until the store holds something. The bot may not have begun to wait when the first does.
func (w *world) hourly(what string, done func() bool) {
	w.t.Helper()
	w.within(what, func(ctx context.Context) error {
		for !done() && ctx.Err() == nil {
			w.pass(time.Hour)
			brief, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
			_ = w.store.await(brief, done)
			cancel()
		}
		return ctx.Err()
	})
}

func TestOverHTTPARemovedServerIsErasedUnlessItComesBack(t *testing.T) {
	w := newWorld(t)
	removed, back := w.NewGuild(), w.NewGuild()
	w.overHTTP()
	w.startOverHTTP()
	w.knowsServers(3)
	w.RemoveGuild(removed)
	w.RemoveGuild(back)
	w.hourly("the removals", func() bool { return !w.serverRecord(removed).Joined && !w.serverRecord(back).Joined })

	var down atomic.Bool
	down.Store(true)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if r.Path == serverList && down.Load() {
			return &fake.Fault{Status: http.StatusNotFound}
		}
		return nil
	})
	w.RestoreGuild(back)
	w.pass(30 * day)
	w.logs("cannot erase the data of servers", 1)
	kept := w.serverRecord(back).Revision
	down.Store(false)
	w.hourly("the purge", func() bool { return w.serverRecord(removed).Revision == 0 })
	if s := w.serverRecord(back); kept == 0 || !s.Joined || s.Revision <= kept || !w.serverRecord(w.guild).Joined {
		t.Errorf("the server that came back has %+v, after revision %d", s, kept)
	}
}

func TestOverHTTPNoServerIsRemovedByAPartialListOrForJoiningDuringOne(t *testing.T) {
	w := newWorld(t)
	gone, last := w.NewGuild(), w.guild
	for range 200 { // so that it is on the second page
		last = w.NewGuild()
	}
	w.overHTTP()
	w.startOverHTTP()
	w.knowsServers(202)

	// Another replica records a server that the pages of this one's list have missed.
	var pages atomic.Int32
	late := fake.Guild{ID: "7"}
	w.RemoveGuild(gone)
	w.Intercept(func(r fake.Request) *fake.Fault {
		if r.Path != serverList {
			return nil
		}
		switch pages.Add(1) {
		case 2:
			return &fake.Fault{Status: http.StatusNotFound}
		case 3:
			if !w.serverRecord(gone).Joined || !w.serverRecord(last).Joined {
				t.Error("half a list removed a server")
			}
		case 4:
			if err := w.store.Commit(w.ctx, persistence.Change{Put: persistence.Records{Servers: []prefs.Server{{Guild: 7, Joined: true}}}}); err != nil {
				t.Error(err)
			}
		case 5:
			if !w.serverRecord(late).Joined {
				t.Error("a server was removed for joining during the listing")
			}
		}
		return nil
	})
	w.hourly("three listings", func() bool { return pages.Load() > 5 })
	if w.serverRecord(gone).Joined || !w.serverRecord(last).Joined {
		t.Error("a whole list was not recorded")
	}
}
