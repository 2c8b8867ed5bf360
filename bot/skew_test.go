package bot

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
)

// skewed is a skewWatch for tests, in which Discord's clock can be set ahead of the host's.
type skewed struct {
	*skewWatch
	ahead, outages atomic.Int64
	wrong          atomic.Bool
}

func watchingSkew(t *testing.T, test func(*testing.T, *skewed)) {
	synctest.Test(t, func(t *testing.T) {
		s := new(skewed)
		s.skewWatch = &skewWatch{
			clock: clockwork.NewRealClock(), log: slog.New(slog.DiscardHandler), fresh: make(chan struct{}, 1), stale: make(chan struct{}, 1),
			discordTime: func(context.Context) (time.Time, error) { return s.now(), nil },
			report: func(wrong bool) {
				s.wrong.Store(wrong)
				if wrong {
					s.outages.Add(1)
				}
			},
		}
		go s.run(t.Context())
		test(t, s)
	})
}

func (s *skewed) now() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }

// after sends a request of the given age, lets time pass, and reports whether the clock is then thought wrong.
func (s *skewed) after(age, wait time.Duration) bool {
	s.timely(s.now().Add(-age))
	synctest.Wait()
	time.Sleep(wait)
	synctest.Wait()
	return s.wrong.Load()
}

func TestAWrongClockIsAnOutageUntilItIsRightThoughNoRequestComes(t *testing.T) {
	watchingSkew(t, func(t *testing.T, s *skewed) {
		for _, ahead := range []time.Duration{6 * time.Minute, -6 * time.Minute} {
			mt.Same(t, "outage at first", s.after(0, time.Second), false)
			s.ahead.Store(int64(ahead))
			mt.Same(t, "outage", s.after(0, skewQuiet), true)
			mt.Same(t, "outage a day later", s.after(0, 24*time.Hour), true)
			s.ahead.Store(0)
			time.Sleep(skewRecheck + time.Second)
			mt.Same(t, "outage once it is right", s.wrong.Load(), false)
		}
		mt.Same(t, "outages", s.outages.Load(), 2)
	})
}

func TestReplaysAreNoOutageWhileFreshRequestsArrive(t *testing.T) {
	watchingSkew(t, func(t *testing.T, s *skewed) {
		for range 20 {
			s.after(0, time.Second)
			for range 8 {
				s.after(time.Hour, time.Second)
			}
		}
		s.after(0, time.Hour)
		mt.Same(t, "outages", s.outages.Load(), 0)
	})
}

func TestAFreshRequestEndsTheOutageAtOnce(t *testing.T) {
	watchingSkew(t, func(t *testing.T, s *skewed) {
		mt.Same(t, "outage", s.after(time.Hour, 0), true)
		mt.Same(t, "outage after a fresh request", s.after(0, 0), false)
	})
}

func TestReplaysCannotKeepAQuietBotDown(t *testing.T) {
	watchingSkew(t, func(t *testing.T, s *skewed) {
		for range 10 {
			mt.Same(t, "outage a minute later", s.after(time.Hour, time.Minute), false)
		}
		mt.Same(t, "outages", s.outages.Load(), 1)
	})
}
