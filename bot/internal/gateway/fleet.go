package gateway

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// fleet runs all the bot's shards. If Discord asks for more shards, a new fleet replaces it.
//
// Shard 0 learns the number of shards while it logs in, so a bot with one shard makes no extra call. Each shard
// starts the next as soon as it gets its own turn to log in, so they log in in the order Discord requires.
type fleet struct {
	Config
	timing timing
	logins *logins
	group  *errgroup.Group
	count  int // set before a second shard starts

	mu sync.Mutex // held during OnShard, to keep its calls in order
}

// run starts the shards and returns once all have stopped. An error in one shard stops them all.
func (f *fleet) run(ctx context.Context) error {
	f.logins = newLogins(f.REST.GatewayBot, f.Log, f.timing)
	f.group, ctx = errgroup.WithContext(ctx)
	f.Monitor.reset()
	f.launch(ctx, 0)
	return f.group.Wait()
}

func (f *fleet) launch(ctx context.Context, id int) {
	s := &shard{fleet: f, Log: f.Log.With("shard", id), id: id}
	f.group.Go(func() error { return s.run(ctx) })
}

// launchNext is called when shard id gets its first turn to log in, and starts the next shard if there is one.
func (f *fleet) launchNext(ctx context.Context, id int, first *turn) {
	if id == 0 {
		if f.count = first.shards; f.count > 1 {
			f.Log.Info("connecting to Discord in shards", "shards", f.count)
		}
	}
	if id+1 < f.count {
		f.launch(ctx, id+1)
	}
}

// shardChanged calls OnShard when a shard goes online or offline.
func (f *fleet) shardChanged(id int, online bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.OnShard != nil {
		f.OnShard(id, f.count, online)
	}
}
