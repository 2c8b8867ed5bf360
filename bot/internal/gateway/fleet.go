package gateway

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// fleet is the bot's shards, for as long as their number stays the same.
//
// Shard 0 learns that number from its own login, so a lone shard pays nothing
// for it. Each shard starts the next once it has leave to log in, which gives
// the order that Discord asks for.
type fleet struct {
	Config
	timing timing
	logins *logins
	group  *errgroup.Group
	count  int // set before a second shard starts

	mu sync.Mutex // held during OnShard, to keep its calls in order
}

// run returns once every shard has stopped, which the first error makes them do.
func (f *fleet) run(ctx context.Context) error {
	f.logins = newLogins(f.REST.GatewayBot, f.Log, f.timing)
	f.group, ctx = errgroup.WithContext(ctx)
	f.Monitor.forget()
	f.launch(ctx, 0)
	return f.group.Wait()
}

func (f *fleet) launch(ctx context.Context, id int) {
	s := &shard{fleet: f, Log: f.Log.With("shard", id), id: id}
	f.group.Go(func() error { return s.run(ctx) })
}

// admitted is told of each shard's first turn.
func (f *fleet) admitted(ctx context.Context, id int, first *turn) {
	if id == 0 {
		if f.count = first.shards; f.count > 1 {
			f.Log.Info("connecting to Discord in shards", "shards", f.count)
		}
	}
	if id+1 < f.count {
		f.launch(ctx, id+1)
	}
}

// shardChanged is told each time that a shard goes online or offline.
func (f *fleet) shardChanged(id int, online bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.OnShard != nil {
		f.OnShard(id, f.count, online)
	}
}
