package e2e

import (
	"slices"
	"testing"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
)

func (w *world) offers(u fake.User, c fake.Channel, name string) bool {
	return slices.ContainsFunc(w.Offered(u, c), func(command fake.Command) bool { return command.Name == name })
}

func TestWithoutUserInstallsTheBotsOwnDMStillWorks(t *testing.T) {
	w := newWorld(t)
	w.SetPortal(fake.Portal{NoUserInstall: true})
	w.start()
	w.logs("tick User Install", 1)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	w.Install(ada)
	w.private(w.command(ada, w.BotDM(ada), "settings"), "Your settings")
	mt.Same(t, "offered in a chat", w.offers(ada, w.NewChat(ada, ben), "mancala"), false)
}

func TestChatsAreServedOnShardsAndOverHTTP(t *testing.T) {
	for name, start := range map[string]func(*world){
		"shards": func(w *world) {
			w.SetLimits(fake.Limits{Shards: 2, MaxConcurrency: 2, Remaining: 1000})
			w.start()
			w.await("both shards", func() bool { return w.Stats().Online == 2 })
		},
		"HTTP": func(w *world) {
			w.overHTTP()
			address := w.startOverHTTP()
			w.DeliverBy(func(payload []byte) {
				if _, err := w.post(address, payload); err != nil {
					w.t.Error(err)
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			start(w)
			w.logs("integration_type=1", 1)
			ada := w.NewUser("Ada")
			g := w.gameInChat(ada, w.NewUser("Ben"))
			g.play(twoTurnsEach)
			for _, c := range []fake.Channel{g.channel, w.BotDM(ada), w.NewChannel(w.NewGuildWithoutBot())} {
				w.private(w.command(ada, c, "settings"), "Your settings")
				mt.Same(t, "mancala-admin offered", w.offers(ada, c, "mancala-admin"), false)
			}
		})
	}
}
