package referee

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

// rig is a referee whose loop runs under synctest. It counts the calls to Deliver.
type rig struct {
	outbox
	store  persistence.Store
	visits atomic.Int64
}

func (r *rig) Deliver(ctx context.Context, id match.ID) error {
	if r.visits.Add(1) > 500 { // a loop that spins would keep synctest's clock from advancing
		return errors.New("too many visits")
	}
	time.Sleep(time.Millisecond)
	return r.outbox.Deliver(ctx, id)
}

func newRig(t *testing.T) *rig {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
	r := &rig{outbox: outbox{New(store, clockwork.NewRealClock(), slog.New(slog.DiscardHandler))}, store: store}
	r.Uptime.SetShard(0, 2, true)
	r.Uptime.SetShard(1, 2, true)
	var loop sync.WaitGroup
	loop.Go(func() { r.Run(t.Context(), r) })
	t.Cleanup(func() { loop.Wait(); _ = store.Close() })
	synctest.Wait()
	return r
}

func (r *rig) put(t *testing.T, matches ...match.Match) {
	if err := r.store.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: matches}}); err != nil {
		t.Fatal(err)
	}
}

// game returns a game on shard 0 whose board is up to date.
func game(id match.ID, clock match.Clock, left time.Duration) match.Match {
	now := time.Now().UTC()
	m := mt.Setup{ID: id, At: now, Casual: true}.Playing("").Outbox().ShownIn(100)
	m = m.Outbox().Shown(m.Display.Edition)
	m.Guild, m.Channel, m.Clock, m.Deadline = 2<<22, match.ChannelID(id), clock, now.Add(left)
	return m
}

func TestACrowdStopsAClockOnlyWhileItLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		before := game(1, "1m", 8*time.Second)
		r.put(t, before)
		for range 3 {
			r.Uptime.Crowded()
			time.Sleep(9 * time.Second)
		}
		m := mt.Must(r.store.Match(t.Context(), 1))
		mt.Same(t, "over in the crowd", m.Over(), false)
		mt.Same(t, "redrawn", m.Display.Edition > before.Display.Edition, true)
		time.Sleep(16 * time.Second)
		mt.Same(t, "over after it", mt.Must(r.store.Match(t.Context(), 1)).Over(), true)
	})
}

func TestAWarningThatIsPutBackCostsNoRedrawAndDoesNotSpin(t *testing.T) {
	for name, set := range map[string]func(r *rig, trouble bool){
		"a crowd": func(r *rig, trouble bool) {
			if trouble {
				r.Uptime.Crowded()
			}
		},
		"a dead shard": func(r *rig, trouble bool) { r.Uptime.SetShard(0, 2, !trouble) },
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t)
			before := game(1, "3d", 6*time.Hour+5*time.Second)
			before.Display.Noticed = match.Reminder
			r.put(t, before)
			set(r, true)
			time.Sleep(12 * time.Second)
			set(r, false)
			if n := r.visits.Load(); n > 10 {
				t.Errorf("%s: the match was attended to %d times", name, n)
			}
			time.Sleep(70 * time.Second)
			m := mt.Must(r.store.Match(t.Context(), 1))
			mt.Same(t, name+": the last notice", m.Display.Noticed, match.Warning)
			mt.Same(t, name+": put back", m.Deadline.After(before.Deadline), true)
			mt.Same(t, name+": the edition", m.Display.Edition, before.Display.Edition)
		})
	}
}

func TestABacklogGetsOneRoundATickInACrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		var backlog []match.Match
		for id := range match.ID(100) {
			backlog = append(backlog, game(id+1, "1d", 24*time.Hour).Stale())
		}
		r.put(t, backlog...)
		for round := range int64(2) {
			r.Uptime.Crowded()
			time.Sleep(700 * time.Millisecond)
			mt.Same(t, "deliveries in the crowd", r.visits.Load(), 32*(round+1))
		}
		time.Sleep(time.Second)
		mt.Same(t, "deliveries after it", r.visits.Load(), 100)
	})
}
