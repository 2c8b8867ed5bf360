package rest

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// paceRate requests a second, plus a burst of paceBurst, stay under Discord's limit of 50 in any one second.
	paceRate, paceBurst = 40, 5

	// maxWait is the longest single wait for a caller that set no deadline.
	maxWait = time.Minute

	// minSweep is how many entries limits.spent may gain, at least, before its expired ones are deleted.
	minSweep = 64
)

// limits tracks Discord's rate limits, to know when a request may be sent. A bucket is a group of requests that
// share a limit. Only buckets that are used up are remembered, so memory does not grow with the number of games.
type limits struct {
	pace *rate.Limiter

	mu      sync.Mutex
	global  time.Time            // when the limit on the whole bot ends
	spent   map[string]time.Time // when each used-up bucket may be used again
	sweepAt int                  // the size of spent at which its expired entries are deleted
}

func newLimits() *limits {
	return &limits{pace: rate.NewLimiter(paceRate, paceBurst), spent: map[string]time.Time{}}
}

// wait blocks until a request may be sent. It returns an error at once if ctx would end before then. An exempt
// request, which is one that answers an interaction, waits only for its own bucket and not for the limit on the
// whole bot.
func (l *limits) wait(ctx context.Context, bucket string, exempt bool) error {
	for {
		if held := l.held(bucket, exempt); held > 0 {
			if err := waitOut(ctx, held); err != nil {
				return err
			}
			continue
		}
		if exempt {
			return nil
		}
		slot := l.pace.Reserve()
		if err := waitOut(ctx, slot.Delay()); err != nil {
			slot.Cancel()
			return err
		}
		// Check again: Discord may have imposed a limit while this request was waiting its turn.
		if l.held(bucket, exempt) <= 0 {
			return nil
		}
	}
}

// held returns how long a request must still wait. It may be sent if that is zero or less.
func (l *limits) held(bucket string, exempt bool) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	until := l.spent[bucket]
	if !exempt {
		until = later(until, l.global)
	}
	if until.IsZero() {
		return 0
	}
	return time.Until(until)
}

// observe reads a response's rate-limit headers. If they say that the bucket is used up, it blocks the bucket
// until Discord resets it.
func (l *limits) observe(bucket string, h http.Header) {
	if h.Get("X-Ratelimit-Remaining") == "0" {
		l.hold(bucket, headerSeconds(h, "X-Ratelimit-Reset-After"), false)
	}
}

// hold blocks a bucket's requests for d. If global is set, it also blocks every request that is not exempt.
func (l *limits) hold(bucket string, d time.Duration, global bool) {
	now := time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.spent) >= l.sweepAt {
		maps.DeleteFunc(l.spent, func(_ string, until time.Time) bool { return !until.After(now) })
		l.sweepAt = 2*len(l.spent) + minSweep
	}
	l.spent[bucket] = later(l.spent[bucket], now.Add(d))
	if global {
		l.global = later(l.global, now.Add(d))
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// seconds converts a wait given by Discord to a Duration of at most a day. A negative number or NaN gives 0.
func seconds(s float64) time.Duration {
	if s > 0 {
		return time.Duration(min(s, (24*time.Hour).Seconds()) * float64(time.Second))
	}
	return 0
}

func headerSeconds(h http.Header, key string) time.Duration {
	s, _ := strconv.ParseFloat(h.Get(key), 64)
	return seconds(s)
}

// allows reports whether there is time to wait for d: before ctx's deadline or, if it has none, within maxWait.
func allows(ctx context.Context, d time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok {
		return d < time.Until(deadline)
	}
	return d <= maxWait
}

func waitOut(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	if !allows(ctx, d) {
		return &Error{Status: http.StatusTooManyRequests, Message: "not sent, to keep within a rate limit", RetryAfter: d}
	}
	return sleep(ctx, d)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
