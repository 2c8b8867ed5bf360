package gateway

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// reservedLogins is how many of the day's logins the bot always leaves unused, because Discord resets the token of
// a bot that uses them all.
const reservedLogins = 10

// logins keeps the shards within Discord's limits on logging in: an allowance for each day, and a pause between
// logins in each bucket (a group of shards that share a rate limit). It asks Discord how many logins are left and
// trusts its own count for only a few seconds, so the limit holds across restarts.
type logins struct {
	ask    askGateway
	log    *slog.Logger
	timing timing

	spending chan struct{}                // a lock, held by a shard that is in spend; guards answer and expires
	answer   discordgo.GatewayBotResponse // Discord's latest, minus the logins that it had not yet counted
	expires  time.Time                    // when answer becomes too old to use

	pending     atomic.Int64 // recent turns, which Discord may not have counted yet
	concurrency atomic.Int64 // the number of buckets

	mu      sync.Mutex
	buckets map[int]chan struct{} // locks, each held during a turn and the pause after it
}

type askGateway func(context.Context) (*discordgo.GatewayBotResponse, error)

func newLogins(ask askGateway, log *slog.Logger, t timing) *logins {
	return &logins{ask: ask, log: log, timing: t, spending: make(chan struct{}, 1), buckets: map[int]chan struct{}{}}
}

// turn is permission for one shard to log in once.
type turn struct {
	url    string
	shards int // as many as Discord recommends

	logins *logins
	bucket chan struct{}
	once   sync.Once
}

// end lets the next shard that shares this login limit go ahead: after Discord's required pause if this shard
// logged in (used), and otherwise at once. Later calls do nothing.
func (t *turn) end(used bool) {
	t.once.Do(func() {
		var pause time.Duration
		if used {
			pause = t.logins.timing.identify
		}
		time.AfterFunc(pause, func() {
			t.logins.pending.Add(-1)
			<-t.bucket
		})
	})
}

// wait blocks until the shard may log in. The caller must call end on the turn that it returns.
func (l *logins) wait(ctx context.Context, shard int) (*turn, error) {
	bucket := l.bucket(shard)
	if err := enter(ctx, bucket); err != nil {
		return nil, err
	}
	gateway, err := l.spend(ctx)
	if err != nil {
		<-bucket
		return nil, err
	}
	return &turn{url: gateway.URL, shards: max(gateway.Shards, 1), logins: l, bucket: bucket}, nil
}

func (l *logins) bucket(shard int) chan struct{} {
	key := shard % max(int(l.concurrency.Load()), 1)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets[key] == nil {
		l.buckets[key] = make(chan struct{}, 1)
	}
	return l.buckets[key]
}

// enter takes a lock that is a channel of capacity one, unless ctx ends first.
func enter(ctx context.Context, gate chan<- struct{}) error {
	select {
	case gate <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// spend takes one login from the day's allowance, waiting if that is low. Only one shard does so at a time, so
// that two cannot both take the last login, and their waits run one after another.
func (l *logins) spend(ctx context.Context) (gateway discordgo.GatewayBotResponse, err error) {
	if err := enter(ctx, l.spending); err != nil {
		return gateway, err
	}
	defer func() { <-l.spending }()
	if err := l.awaitAllowance(ctx); err != nil {
		return gateway, err
	}
	l.answer.SessionStartLimit.Remaining--
	l.pending.Add(1)
	return l.answer, nil
}

// refresh asks Discord how many logins are left, unless its last answer is recent. Shards that log in together
// therefore share one call.
func (l *logins) refresh(ctx context.Context) error {
	asked, uncounted := time.Now(), int(l.pending.Load())
	if asked.Before(l.expires) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.handshake)
	defer cancel()
	answer, err := l.ask(ctx)
	if err != nil {
		return err
	}
	l.answer, l.expires = *answer, asked.Add(l.timing.identify)
	l.answer.SessionStartLimit.Remaining -= uncounted
	l.concurrency.Store(int64(answer.SessionStartLimit.MaxConcurrency))
	return nil
}

// awaitAllowance waits until the day's allowance can spare a login.
func (l *logins) awaitAllowance(ctx context.Context) error {
	for {
		if err := l.refresh(ctx); err != nil {
			return err
		}
		limit := l.answer.SessionStartLimit
		wait, spent := ration(limit)
		if !spent {
			if wait > 0 {
				l.log.Warn("over half of today's Discord logins are used, so this one waits; is the bot restarting in a loop?",
					"left", limit.Remaining, "wait", wait.Round(time.Second))
			}
			return sleep(ctx, wait)
		}
		wait = max(wait, l.timing.identify)
		l.log.Error("today's Discord logins are nearly gone; staying offline until they are renewed, so that Discord does not reset the token",
			"left", limit.Remaining, "wait", wait.Round(time.Second))
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// ration returns how long to wait before logging in. The first half of the day's allowance needs no wait. After
// that the wait grows from zero towards the time until renewal divided by the logins left. If only the reserve is
// left, spent is true, and wait is the time until the allowance is renewed.
func ration(limit discordgo.SessionInformation) (wait time.Duration, spent bool) {
	reset, half := time.Duration(limit.ResetAfter)*time.Millisecond, limit.Total/2
	switch {
	case limit.Remaining >= half:
		return 0, false
	case limit.Remaining <= reservedLogins:
		return reset, true
	}
	share := reset / time.Duration(limit.Remaining-reservedLogins)
	return share / time.Duration(half) * time.Duration(half-limit.Remaining), false
}
