package gateway

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// reservedLogins are never spent: Discord resets the token of a bot that runs out.
const reservedLogins = 10

// logins rations new sessions among the shards. It goes by Discord's count, and
// counts for itself only for a few seconds, so the ration holds across restarts.
type logins struct {
	ask    askGateway
	log    *slog.Logger
	timing timing

	desk    chan struct{}                // full while one shard is being served; guards the next two
	answer  discordgo.GatewayBotResponse // less the logins that Discord had yet to count
	expires time.Time                    // of answer

	pending     atomic.Int64 // turns given out whose pause is not over
	concurrency atomic.Int64 // the number of buckets

	mu      sync.Mutex
	buckets map[int]chan struct{} // each is full during a turn and for the pause that follows it
}

type askGateway func(context.Context) (*discordgo.GatewayBotResponse, error)

func newLogins(ask askGateway, log *slog.Logger, t timing) *logins {
	return &logins{ask: ask, log: log, timing: t, desk: make(chan struct{}, 1), buckets: map[int]chan struct{}{}}
}

// turn is leave to identify once.
type turn struct {
	url    string
	shards int // as many as Discord recommends

	logins *logins
	bucket chan struct{}
	once   sync.Once
}

// end lets the bucket's next turn begin: at once, unless this one was used. Only the first call counts.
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

// wait returns a turn for a shard, which must end it.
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

func enter(ctx context.Context, gate chan<- struct{}) error {
	select {
	case gate <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// spend takes one login from the day's allowance. Shards are served one at a
// time, so that no two take the same login and their waits add up.
func (l *logins) spend(ctx context.Context) (gateway discordgo.GatewayBotResponse, err error) {
	if err := enter(ctx, l.desk); err != nil {
		return gateway, err
	}
	defer func() { <-l.desk }()
	if err := l.afford(ctx); err != nil {
		return gateway, err
	}
	l.answer.SessionStartLimit.Remaining--
	l.pending.Add(1)
	return l.answer, nil
}

// refresh asks Discord again, unless its last answer is recent: shards that log in together share one.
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

// afford waits until the day's allowance can spare a login.
func (l *logins) afford(ctx context.Context) error {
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

// ration says how long to wait before a login or, if the allowance is spent,
// before asking again. The first half is free. After that the wait grows from
// nothing towards an even share of the time left.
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
