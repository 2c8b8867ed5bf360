package gateway

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
)

// allowance counts logins as Discord does.
type allowance struct {
	left               int
	reset              time.Time
	concurrency, asked int
}

func (a *allowance) ask(context.Context) (*discordgo.GatewayBotResponse, error) {
	a.asked++
	if !time.Now().Before(a.reset) {
		a.left, a.reset = 1000, time.Now().Add(24*time.Hour)
	}
	return &discordgo.GatewayBotResponse{SessionStartLimit: discordgo.SessionInformation{
		Total: 1000, Remaining: a.left, ResetAfter: int(time.Until(a.reset).Milliseconds()), MaxConcurrency: a.concurrency,
	}}, nil
}

var quiet = slog.New(slog.DiscardHandler)

func mustWait(t *testing.T, l *logins) *turn {
	t.Helper()
	turn, err := l.wait(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

func TestLoginsAreSpacedOnlyAfterOneWasUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, begin := newLogins(new(allowance).ask, quiet, defaultTiming), time.Now()
		for i, used := range []bool{false, true, true, false} {
			mustWait(t, l).end(used)
			if got, want := time.Since(begin), time.Duration(max(0, i-1))*5*time.Second; got != want {
				t.Errorf("turn %d came at %v, want %v", i, got, want)
			}
		}
	})
}

func TestBucketsLogInTogetherOnOneAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &allowance{concurrency: 4}
		l, begin := newLogins(a.ask, quiet, defaultTiming), time.Now()
		for shard := range 10 {
			turn, err := l.wait(t.Context(), shard)
			if got, want := time.Since(begin), time.Duration(shard/4)*5*time.Second; err != nil || got != want {
				t.Fatalf("shard %d came at %v (%v), want %v", shard, got, err, want)
			}
			turn.end(true)
		}
		if a.asked != 3 {
			t.Errorf("asked %d times for three rounds", a.asked)
		}
	})
}

func TestACrowdOfShardsCannotSpendTheReserve(t *testing.T) {
	// With the first timing, the shards share one answer from Discord. With the second, each gets its own.
	for _, reset := range []time.Duration{2 * time.Second, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			// Discord's count never falls, as if every identify were still on its way.
			l := newLogins(func(context.Context) (*discordgo.GatewayBotResponse, error) {
				return &discordgo.GatewayBotResponse{SessionStartLimit: discordgo.SessionInformation{
					Total: 1000, Remaining: reservedLogins + 3, ResetAfter: int(reset.Milliseconds()), MaxConcurrency: 16,
				}}, nil
			}, quiet, defaultTiming)
			mustWait(t, l)
			ctx, cancel := context.WithTimeout(t.Context(), 10*reset)
			defer cancel()
			var wg sync.WaitGroup
			var granted atomic.Int32
			for shard := 1; shard < 16; shard++ {
				wg.Go(func() {
					if _, err := l.wait(ctx, shard); err == nil {
						granted.Add(1)
					}
				})
			}
			wg.Wait()
			if granted.Load() != 2 {
				t.Errorf("%d more shards logged in, want 2", granted.Load())
			}
		})
	}
}

func TestACrashLoopCannotSpendTheDaysLogins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := new(allowance)
		for range 5000 {
			mustWait(t, newLogins(a.ask, quiet, defaultTiming))
			a.left--
			if a.left < reservedLogins {
				t.Fatalf("%d logins left", a.left)
			}
		}
	})
}

func TestTheWaitGrowsAsLoginsRunOut(t *testing.T) {
	var last time.Duration
	for left := 1000; left > reservedLogins; left-- {
		wait, spent := ration(discordgo.SessionInformation{Total: 1000, Remaining: left, ResetAfter: 86_400_000})
		if spent || (left >= 500 && wait != 0) || (left < 500 && wait <= last) {
			t.Fatalf("%d left: wait %v after %v, spent %v", left, wait, last, spent)
		}
		last = wait
	}
}

func TestTheLastLoginsWaitForTheResetAndSaySo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		reset := time.Now().Add(3 * time.Hour)
		l := newLogins((&allowance{left: 3, reset: reset}).ask, slog.New(slog.NewTextHandler(&log, nil)), defaultTiming)
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if _, err := l.wait(ctx, 0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		mustWait(t, l)
		if !time.Now().Equal(reset) || !strings.Contains(log.String(), "left=3 wait=3h0m0s") {
			t.Errorf("logged in %v before the reset, saying %q", time.Until(reset), log.String())
		}
	})
}

func TestBackoffDoublesToItsLimit(t *testing.T) {
	for failures, most := range map[int]time.Duration{0: 0, 1: time.Second, 4: 8 * time.Second, 1000: time.Minute} {
		if got := defaultTiming.backoff(failures); got < most/2 || got > most {
			t.Errorf("after %d failures: got %v, want %v to %v", failures, got, most/2, most)
		}
	}
}
