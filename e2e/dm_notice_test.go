package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

const dmRefused = "would not let me DM you"

// challengeInChat has a challenge b in a new chat of their own.
func (w *world) challengeInChat(a, b fake.User, options ...fake.Option) *game {
	w.t.Helper()
	w.Install(a, b)
	return w.challenge(w.NewChat(a, b), a, b, kalah, options...)
}

func (w *world) gameInChat(a, b fake.User, options ...fake.Option) *game {
	w.t.Helper()
	g := w.challengeInChat(a, b, options...)
	g.accept()
	return g
}

func (g *game) askForDMs(users ...fake.User) {
	g.t.Helper()
	for _, u := range users {
		g.private(g.command(u, g.channel, "settings", fake.Opt("dms", true)), "DMs are on")
	}
}

// dms checks that the bot has sent someone one DM with each of these texts, and no other.
func (g *game) dms(u fake.User, want ...string) []fake.Message {
	g.t.Helper()
	g.settled()
	got := g.Messages(g.BotDM(u), fake.User{})
	if len(got) != len(want) {
		g.t.Fatalf("%s has %d DMs, want %q: %+v", u.Name, len(got), want, got)
	}
	for i, m := range got {
		g.says(m, want[i])
	}
	return got
}

// toldOfRefusal counts the times that someone has been told in a game's chat, all of them privately.
func (g *game) toldOfRefusal(u fake.User) (n int) {
	g.t.Helper()
	g.pass(0)
	for _, m := range g.Messages(g.channel, u) {
		if strings.Contains(m.Text(), dmRefused) {
			mt.Same(g.t, "private", m.Ephemeral(), true)
			n++
		}
	}
	return n
}

func (w *world) countRequests(path string) *atomic.Int32 {
	var n atomic.Int32
	w.Intercept(func(r fake.Request) *fake.Fault {
		if r.Path == path {
			n.Add(1)
		}
		return nil
	})
	return &n
}

func TestEachNoticeComesOnceByDMToThoseWhoAsked(t *testing.T) {
	w := running(t)
	opened := w.countRequests("/users/@me/channels")
	ada, ben := w.NewUser("Ada"), w.NewUser("*Ben*")
	g := w.challengeInChat(ada, ben, clock("1h"))
	g.askForDMs(ada)
	g.wait(time.Minute)
	g.accept()
	link := "https://discord.com/channels/@me/" + g.channel.ID + "/" + g.boardID
	w.says(g.dms(ada, `\*Ben\* accepted`)[0], link)

	g.play("1")
	g.wait(5 * time.Minute)
	g.play("1")
	w.restart()
	g.wait(5 * time.Minute)
	w.restart()
	for _, next := range []struct {
		after time.Duration
		text  string
	}{{0, "it's your move"}, {45 * time.Minute, "nearly up"}, {10 * time.Minute, "has ended"}} { // each replaces the last
		g.wait(next.after)
		w.says(g.dms(ada, next.text)[0], link, `against \*Ben\*`)
	}
	g.dms(ben)
	mt.Same(t, "channels opened", opened.Load(), 1)
}

func TestDMSettingReachesUnfinishedGamesAndYieldsToNotices(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	inServer := w.gameIn(w.NewChannel(w.guild), ada, w.NewUser("Cy"), kalah)
	g := w.gameInChat(ada, w.NewUser("Ben"))
	w.private(w.command(ada, g.channel, "settings"), "DMs are off")
	w.private(w.command(ada, inServer.channel, "settings", fake.Opt("dms", true), fake.Opt("notices", false)), "none while reminders are off")
	g.wait(10 * time.Minute)
	g.dms(ada)

	w.private(w.command(ada, g.channel, "settings", fake.Opt("notices", true)), "DMs are on. I send")
	inServer.pings()
	g.dms(ada, "your move", "your move")

	w.private(w.command(ada, g.channel, "settings", fake.Opt("dms", false)), "DMs are off")
	g.wait(day)
	inServer.settled()
	for _, old := range g.Messages(g.BotDM(ada), fake.User{}) {
		w.lacks(old, "nearly up", "has ended")
	}
}

func TestRefusedDMStopsThemAllAndIsToldOnce(t *testing.T) {
	for name, why := range map[string]fake.DMRefusal{"closed": fake.DMsClosed, "no shared server": fake.NoMutualGuilds} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			ada := w.NewUser("Ada")
			g := w.gameInChat(ada, w.NewUser("Ben"))
			g.askForDMs(ada)
			w.RefuseDMs(ada, why)
			posts := w.countRequests("/channels/" + w.BotDM(ada).ID + "/messages")
			g.wait(time.Minute)
			other := w.gameInChat(ada, w.NewUser("Cy"))
			g.wait(4 * time.Minute)
			other.wait(time.Hour)
			mt.Same(t, "posts", posts.Load(), 1)

			w.restart()
			if why == fake.DMsClosed {
				w.command(ada, g.channel, "help")
			} else {
				g.play("3")
			}
			mt.Same(t, "times told", g.toldOfRefusal(ada), 1)
			g.play("1")
			w.private(w.command(ada, g.channel, "settings"), "DMs are off")
			mt.Same(t, "times told", g.toldOfRefusal(ada), 1)

			w.RefuseDMs(ada, fake.DMsOpen)
			g.askForDMs(ada)
			other.wait(21 * time.Hour)
			w.await("DMs again", func() bool { return len(w.Messages(w.BotDM(ada), fake.User{})) > 0 })
		})
	}
}

func TestAnAccountThatIsGoneHasItsDMsTurnedOff(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	g := w.gameInChat(ada, w.NewUser("Ben"))
	g.askForDMs(ada)
	w.pass(0)
	w.refuseAll(fake.Fault{Status: 404, Code: 10013})
	g.wait(5 * time.Minute)
	mt.Same(t, "DMs", mt.Must(w.store.Profile(w.ctx, idOf[match.UserID](ada.ID))).DMs, match.DMsRefused)
}

func TestFailedDMIsTriedAgainWithoutRepeatingTheOtherPlayers(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	g := w.gameInChat(ada, ben, clock("5m"))
	g.askForDMs(ada, ben)
	g.play("1")
	g.wait(3 * time.Minute)

	var broken atomic.Bool
	var toAda atomic.Int32
	broken.Store(true)
	adas, bens := w.BotDM(ada).ID, w.BotDM(ben).ID
	w.Intercept(func(r fake.Request) *fake.Fault {
		if strings.Contains(r.Path, adas) {
			toAda.Add(1)
		} else if strings.Contains(r.Path, bens) && broken.Load() {
			return &fake.Fault{Status: http.StatusRequestTimeout}
		}
		return nil
	})
	w.pass(2 * time.Minute)
	w.logs("notify by DM", 1)
	w.stop()
	broken.Store(false)
	w.start()
	w.pass(time.Minute)
	g.dms(ben, "has ended")
	g.dms(ada, "has ended")
	mt.Same(t, "posts to the first player", toAda.Load(), 1)
}

func TestDMSettingIsExportedAndForgotten(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	g := w.gameInChat(ada, w.NewUser("Ben"))
	g.askForDMs(ada)
	g.wait(5 * time.Minute)
	g.dms(ada, "your move")
	exported := func() string {
		w.stop()
		defer w.start()
		export, _ := w.tool(0, "export", "", "")
		return export
	}
	export := exported()
	w.printed(export, `"dms":"`+string(match.DMsOn))
	w.printed(export, w.BotDM(ada).ID)

	prompt := w.private(w.command(ada, g.channel, "forget"))
	w.click(ada, prompt, prompt.Buttons()[0].Label)
	w.pass(0)
	g.dms(ada, "your move")
	if export := exported(); strings.Contains(export, `"dms"`) || strings.Contains(export, w.BotDM(ada).ID) {
		t.Errorf("the export still holds the setting:\n%s", export)
	}
}

func TestAMoveReadsNoProfileToLearnOfARefusedDM(t *testing.T) {
	w := running(t)
	g := w.gameInChat(w.NewUser("Ada"), w.NewUser("Ben"))
	g.askForDMs(g.players[:]...)
	before := w.store.profiles.Load()
	g.play("11")
	g.sow("33")
	mt.Same(t, "profiles read", w.store.profiles.Load(), before)
}

func TestReplicasSendEachDMOnce(t *testing.T) {
	f := newFleet(t, 1)
	f.DeliverBy(f.toOne)
	var requests requestCount
	f.Intercept(func(r fake.Request) *fake.Fault { requests.add(r.Path); return nil })
	f.grow(2)
	store, games := f.database(), make([]*game, 4)
	for i := range games {
		games[i] = f.gameInChat(f.NewUser("Ada"), f.NewUser("Ben"))
		games[i].play("1")
		games[i].askForDMs(games[i].mover())
	}
	due := time.Now().Add(2 * time.Second).Truncate(time.Millisecond) // both wake for it together
	for _, g := range games {
		g.remindAt(store, due)
	}
	for _, g := range games {
		dm := f.BotDM(g.mover())
		f.await("a DM", func() bool { return len(f.Messages(dm, fake.User{})) > 0 })
	}
	for _, g := range games {
		dm := f.BotDM(g.mover())
		g.play("1")
		mt.Same(t, "posts", requests.all()["/channels/"+dm.ID+"/messages"], 1)
	}
}

func TestOnlyAUsersOwnRefusalTurnsTheirDMsOff(t *testing.T) {
	for _, fault := range []fake.Fault{{Status: 404, Code: 10003}, {Status: 403, Code: 50001}, {Status: 403, HTML: true}, {Status: 403, Code: 40333}} {
		t.Run("", func(t *testing.T) {
			w := running(t)
			ada := w.NewUser("Ada")
			g := w.gameInChat(ada, w.NewUser("Ben"))
			g.askForDMs(ada)
			g.wait(5 * time.Minute)
			var refused atomic.Bool
			w.Intercept(func(r fake.Request) *fake.Fault {
				if r.Method == http.MethodPost && strings.HasPrefix(r.Path, "/channels/") && !refused.Swap(true) {
					return &fault
				}
				return nil
			})
			g.settled()
			w.pass(22 * time.Hour)
			g.stored("the first try", func(m match.Match) bool {
				return refused.Load() && m.DueAt().After(w.clock.Now()) && m.Display.NotBefore.Sub(w.clock.Now()) <= match.RetryAfter(1)
			})
			w.pass(match.RetryAfter(1))
			g.dms(ada, "nearly up")
			w.private(w.command(ada, g.channel, "settings"), "DMs are on")
		})
	}
}
