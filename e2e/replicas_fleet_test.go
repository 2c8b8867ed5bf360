package e2e

import (
	"encoding/json"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"mancalabot/internal/pgtest"
	"mancalabot/persistence"
	"mancalabot/persistence/postgres"
)

// fleet is a world whose bot runs as several processes on one PostgreSQL database, behind a load balancer.
type fleet struct {
	*world
	started int
	posts   sync.WaitGroup
	// dropped is told of an interaction that a replica died with, once the others are done with it.
	dropped func(interaction string)

	mu       sync.Mutex
	random   *rand.Rand
	replicas []replicaProcess // oldest first
}

type replicaProcess struct {
	address string
	kill    func()
}

// newFleet returns a fleet with no replica yet, which sends each interaction to one of them, or to all.
func newFleet(t testing.TB, seed int) *fleet {
	database := pgtest.URL(t)
	f := &fleet{world: worldOn(t, clockwork.NewRealClock()), random: seeded(seed), dropped: func(string) {}}
	f.overHTTP()
	f.env["MANCALA_DB"] = database
	f.DeliverBy(f.toEitherOrAll)
	t.Cleanup(f.posts.Wait)
	return f
}

// grow starts n more replicas, and waits until they take interactions.
func (f *fleet) grow(n int) {
	f.t.Helper()
	for range n {
		_, kill := f.spawn()
		f.started++
		f.logs("taking interactions over HTTP", f.started)
		address := f.addresses()[f.started-1]
		f.mu.Lock()
		f.replicas = append(f.replicas, replicaProcess{address, kill})
		f.mu.Unlock()
	}
}

// killOldest gives a replica no time to finish what it is doing.
func (f *fleet) killOldest() {
	f.mu.Lock()
	oldest := f.replicas[0]
	f.replicas = f.replicas[1:]
	f.mu.Unlock()
	oldest.kill()
}

func (f *fleet) toOne(payload []byte)         { f.send(payload, 0) }
func (f *fleet) toEitherOrAll(payload []byte) { f.send(payload, 1.0/3) }

// send does not wait, so a second delivery can land after the player has moved on.
func (f *fleet) send(payload []byte, shareToAll float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	chosen, toAll := f.random.IntN(len(f.replicas)), f.random.Float64() < shareToAll
	var deliveries errgroup.Group
	for i, r := range f.replicas {
		if toAll || i == chosen {
			deliveries.Go(func() error {
				_, err := f.post(r.address, payload)
				return err
			})
		}
	}
	f.posts.Go(func() {
		var interaction struct{ ID string }
		if deliveries.Wait() != nil && json.Unmarshal(payload, &interaction) == nil {
			f.dropped(interaction.ID)
		}
	})
}

// database opens the store that the replicas share.
func (f *fleet) database() persistence.Store {
	f.t.Helper()
	store, err := postgres.Open(f.ctx, f.env["MANCALA_DB"])
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() {
		if err := store.Close(); err != nil {
			f.t.Error(err)
		}
	})
	return store
}
