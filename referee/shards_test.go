package referee

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

// outbox delivers everything at once.
type outbox struct{ *Referee }

func (o outbox) Deliver(ctx context.Context, id match.ID) error {
	_, _, err := o.Games.IfDue(ctx, id, func(m match.Match, now time.Time) (match.Match, bool) {
		m, claimed := m.Outbox().Claim(now)
		done := match.Delivery{Drawn: m.Display.Edition, Notice: m.Outbox().NoticeDue(now), NoticeStamp: m.Ply()}
		return m.Outbox().Delivered(done, now), claimed
	})
	return err
}
func (outbox) DeliverCard(context.Context, match.ID) error { return nil }
func (outbox) Waiting() []match.ID                         { return nil }

func TestADeadShardStopsOnlyItsOwnClocks(t *testing.T) {
	const onShard0, onShard1 match.GuildID = 2 << 22, 3 << 22
	for dead, cutOff := range []map[match.GuildID]bool{
		{match.NoServer: true, onShard0: true, onShard1: false},
		{match.NoServer: false, onShard0: false, onShard1: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
			defer func() { _ = store.Close() }()
			began, id := time.Now().UTC(), func(g match.GuildID) match.ID { return match.ID(g + 1) }
			for guild := range cutOff {
				m := mt.Setup{ID: id(guild), At: began, Casual: true}.Playing("").Outbox().ShownIn(100)
				m = m.Outbox().Shown(m.Display.Edition)
				if m.Guild, m.Clock, m.Deadline = guild, "1m", began.Add(time.Minute); guild == match.NoServer {
					m = m.Located(match.Act{Place: match.Place{Kind: match.PrivateChat}})
				}
				if err := store.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}}); err != nil {
					t.Fatal(err)
				}
			}
			start := func() (r *Referee, stop func()) {
				r = New(store, clockwork.NewRealClock(), slog.New(slog.NewTextHandler(t.Output(), nil)))
				r.Uptime.SetShard(0, 2, true)
				r.Uptime.SetShard(1, 2, true)
				ctx, cancel := context.WithCancel(t.Context())
				var loop sync.WaitGroup
				loop.Go(func() { r.Run(ctx, outbox{r}) })
				return r, func() { cancel(); loop.Wait() }
			}
			r, stop := start()
			defer func() { stop() }()

			time.Sleep(59 * time.Second)
			r.Uptime.ShardWasSilent(dead, began.Add(30*time.Second))
			r.Uptime.SetShard(dead, 2, false)
			time.Sleep(61 * time.Second)
			if r.Uptime.Health(t.Context()) == nil {
				t.Error("healthy without a shard")
			}
			for guild, cut := range cutOff {
				if m := mt.Must(store.Match(t.Context(), id(guild))); m.Over() == cut || m.Revision > 5 {
					t.Errorf("shard %d is dead, and in guild %d: over %v after %d writes", dead, guild, m.Over(), m.Revision)
				}
			}
			r.Uptime.SetShard(dead, 2, true)
			time.Sleep(10 * time.Second)
			stop()
			r, stop = start()
			for guild, cut := range cutOff {
				left := time.Until(mt.Must(r.Games.Get(t.Context(), id(guild))).Deadline)
				if cut && (left < 20*time.Second || left > 85*time.Second) {
					t.Errorf("in guild %d, %v is left of the 20 s that should be", guild, left)
				}
			}
			time.Sleep(90 * time.Second)
			for guild := range cutOff {
				mt.Same(t, "over at last", mt.Must(store.Match(t.Context(), id(guild))).Over(), true)
			}
		})
	}
}

func TestAnOutageOfEveryShardCountsOnce(t *testing.T) {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
	defer func() { _ = store.Close() }()
	clock := clockwork.NewFakeClockAt(mt.Now)
	up := New(store, clock, slog.New(slog.DiscardHandler)).Uptime
	set := func(count int, online bool) {
		for id := range count {
			up.SetShard(id, count, online)
		}
		mt.Must(up.Pulse(t.Context()))
	}
	set(2, true)
	for i, count := range []int{2, 2, 3} {
		set(2, false)
		clock.Advance(time.Hour)
		set(count, true)
		for _, guild := range []match.GuildID{2 << 22, 3 << 22} {
			down := mt.Must(up.Downtime(t.Context(), match.Match{Guild: guild}))
			mt.Same(t, "the downtime", time.Duration(down)*time.Millisecond, time.Duration(i+1)*time.Hour)
		}
	}
}
