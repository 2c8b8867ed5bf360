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
	// Together these stay under Discord's 50 requests in any one second.
	paceRate, paceBurst = 40, 5

	// maxWait is the longest single wait for a caller that set no deadline.
	maxWait = time.Minute

	minSweep = 64
)

// limits knows when Discord will next take a request. It keeps only the
// buckets that are spent, so its size does not grow with the games played.
type limits struct {
	pace *rate.Limiter

	mu      sync.Mutex
	global  time.Time
	spent   map[string]time.Time // until when, by bucket
	sweepAt int
}

func newLimits() *limits {
	return &limits{pace: rate.NewLimiter(paceRate, paceBurst), spent: map[string]time.Time{}}
}

// wait returns once a request may be sent, or at once if ctx would end before
// then. An exempt request heeds only its own bucket.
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
		// A pause may have begun while this request stood in line.
		if l.held(bucket, exempt) <= 0 {
			return nil
		}
	}
}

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

// observe holds a bucket whose last request has just been used.
func (l *limits) observe(bucket string, h http.Header) {
	if h.Get("X-Ratelimit-Remaining") == "0" {
		l.hold(bucket, headerSeconds(h, "X-Ratelimit-Reset-After"), false)
	}
}

// hold stops a bucket for d and, if global, every request that is not exempt.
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

// seconds reads a wait given by Discord. Nonsense gives 0.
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

// allows reports whether ctx will still be live after d.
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
