package gateway

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// reservedLogins are never spent: Discord resets the token of a bot that runs out.
const reservedLogins = 10

// logins rations new sessions. It goes by Discord's count and keeps none of its
// own, so the ration holds across restarts.
type logins struct {
	ask    askGateway
	log    *slog.Logger
	timing timing
	busy   chan struct{} // full during a turn and for the pause that follows it
}

type askGateway func(context.Context) (*discordgo.GatewayBotResponse, error)

func newLogins(ask askGateway, log *slog.Logger, t timing) *logins {
	return &logins{ask: ask, log: log, timing: t, busy: make(chan struct{}, 1)}
}

// turn is leave to identify once.
type turn struct {
	url    string
	logins *logins
	once   sync.Once
}

// end lets the next turn begin: at once, unless this one was used. Only the first call counts.
func (t *turn) end(used bool) {
	t.once.Do(func() {
		var pause time.Duration
		if used {
			pause = t.logins.timing.identify
		}
		time.AfterFunc(pause, func() { <-t.logins.busy })
	})
}

// wait returns a turn, which the caller must end.
func (l *logins) wait(ctx context.Context) (*turn, error) {
	select {
	case l.busy <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	url, err := l.afford(ctx)
	if err != nil {
		<-l.busy
		return nil, err
	}
	return &turn{url: url, logins: l}, nil
}

// afford waits until the day's allowance can spare a login, and returns the gateway's address.
func (l *logins) afford(ctx context.Context) (string, error) {
	for {
		asking, cancel := context.WithTimeout(ctx, l.timing.handshake)
		gateway, err := l.ask(asking)
		cancel()
		if err != nil {
			return "", err
		}
		limit := gateway.SessionStartLimit
		wait, spent := ration(limit)
		if !spent {
			if wait > 0 {
				l.log.Warn("over half of today's Discord logins are used, so this one waits; is the bot restarting in a loop?",
					"left", limit.Remaining, "wait", wait.Round(time.Second))
			}
			return gateway.URL, sleep(ctx, wait)
		}
		wait = max(wait, l.timing.identify)
		l.log.Error("today's Discord logins are nearly gone; staying offline until they are renewed, so that Discord does not reset the token",
			"left", limit.Remaining, "wait", wait.Round(time.Second))
		if err := sleep(ctx, wait); err != nil {
			return "", err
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
