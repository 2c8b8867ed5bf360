package rest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func (s *stub) sentAt(t *testing.T, want ...time.Duration) {
	t.Helper()
	var got []time.Duration
	for _, r := range s.sent {
		got = append(got, r.at)
	}
	if !slices.Equal(got, want) {
		t.Errorf("sent at %v, want %v", got, want)
	}
}

func TestA429IsWaitedOutEvenWhereFailuresAreNotRetried(t *testing.T) {
	header := map[string]string{"Retry-After": "2"}
	for want, a := range map[time.Duration]answer{
		250 * time.Millisecond: {status: 429, body: `{"retry_after":0.25}`, header: header},
		2 * time.Second:        {status: 429, body: "<html>", header: header},
		defaultRetryAfter:      {status: 429, body: `{"retry_after":-1}`},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, s := stubbed(t, a)
			must(t, errOf(c.FollowUp(t.Context(), click, hi)))
			s.sentAt(t, 0, want)
		})
	}
}

func TestAWaitPastTheDeadlineFailsAtOnceAndIsRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := stubbed(t, answer{status: 429, body: `{"retry_after":600}`})
		for _, ctx := range []context.Context{within(t, 3*time.Second), t.Context()} {
			_, err := c.Edit(ctx, "3", "4", hi)
			if e, _ := errors.AsType[*Error](err); !errors.Is(err, ErrRateLimited) || e.RetryAfter != 10*time.Minute {
				t.Errorf("got %v", err)
			}
		}
		must(t, errOf(c.Edit(t.Context(), "another", "4", hi)))
		s.sentAt(t, 0, 0)
	})
}

func TestEndless429sEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := stubbed(t, slices.Repeat([]answer{{status: 429}}, 50)...)
		if _, err := c.Reply(t.Context(), click, hi); !errors.Is(err, ErrRateLimited) || len(s.sent) != maxRateLimits {
			t.Errorf("got %v after %d tries", err, len(s.sent))
		}
	})
}

func TestCancellingEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := stubbed(t, answer{status: 429})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		if _, err := c.Reply(ctx, click, hi); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		s.sentAt(t, 0)
	})
}

func TestAGlobalPauseStopsBotRoutesButNotReplies(t *testing.T) {
	for _, a := range []answer{
		{status: 429, body: `{"retry_after":5,"global":true}`},
		{status: 429, body: `{}`, header: map[string]string{"Retry-After": "5", "X-RateLimit-Global": "true"}},
		{status: 429, body: `<html>`, header: map[string]string{"Retry-After": "5"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, s := stubbed(t, a)
			if err := c.Delete(within(t, time.Second), "3", "4"); !errors.Is(err, ErrRateLimited) {
				t.Errorf("got %v", err)
			}
			must(t, errOf(c.Reply(t.Context(), click, hi)))
			must(t, errOf(c.Edit(t.Context(), "another", "4", hi)))
			s.sentAt(t, 0, 0, 5*time.Second)
		})
	}
}

func TestASpentBucketHoldsOnlyItsOwnGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := stubbed(t, answer{status: 204, header: map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}})
		must(t, c.DeleteOriginal(t.Context(), click))
		must(t, c.DeleteOriginal(t.Context(), Interaction{"1", "3", "another"}))
		must(t, c.DeleteOriginal(t.Context(), click))
		s.sentAt(t, 0, 0, 1500*time.Millisecond)
	})
}

func TestSpentBucketsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		for i := range 1000 {
			l.hold(fmt.Sprint(i), time.Second, false)
			must(t, l.wait(t.Context(), fmt.Sprint(i), true))
		}
		if len(l.spent) > minSweep {
			t.Errorf("%d buckets are kept", len(l.spent))
		}
	})
}

func TestBotRoutesStayUnderFiftyASecondWhileRepliesAreNotPaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := stubbed(t)
		var wg sync.WaitGroup
		for i := range 200 {
			wg.Go(func() { must(t, errOf(c.Edit(t.Context(), fmt.Sprint(i), "4", hi))) })
			wg.Go(func() { must(t, errOf(c.Reply(t.Context(), click, hi))) })
		}
		wg.Wait()
		var edits []time.Duration
		for _, r := range s.sent {
			if r.Method == "PATCH" {
				edits = append(edits, r.at)
			} else if r.at != 0 {
				t.Fatalf("a reply waited %v", r.at)
			}
		}
		for i, at := range edits[49:] {
			if at-edits[i] <= time.Second {
				t.Fatalf("50 edits between %v and %v", edits[i], at)
			}
		}
	})
}
