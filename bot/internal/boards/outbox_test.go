package boards

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func stopped(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func withoutNotices(m match.Match) match.Match {
	m.Seats[0].Quiet, m.Seats[1].Quiet = true, true
	return m
}

func TestARedrawUsesATokenWhileItLives(t *testing.T) {
	const byToken, asBot = "edit by token1 ply 1", "edit 100 ply 1"
	for name, c := range map[string]struct {
		age   time.Duration
		err   error
		calls []string // of two redraws
	}{
		"fresh":   {13 * time.Minute, nil, []string{byToken, byToken}},
		"expired": {14 * time.Minute, nil, []string{asBot, asBot}},
		"refused": {time.Minute, rest.ErrTokenDead, []string{byToken, asBot, asBot}},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, func(_ *testing.T, f *fixture) {
				f.change(withoutNotices)
				f.click(f.move())
				f.want("update ply 1")
				time.Sleep(c.age)
				f.script = []answer{{err: c.err}}
				f.deliverRedraw()
				f.deliverRedraw()
				f.want(c.calls...)
				f.wantSettled()
			})
		})
	}
}

func TestABoardThatCannotBeEditedIsPostedAgain(t *testing.T) {
	for _, cause := range []error{rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit} {
		play(t, func(_ *testing.T, f *fixture) {
			f.script = []answer{{err: cause}}
			f.deliverRedraw()
			f.want("edit 100 ply 0", "post ply 0")
			f.deliverRedraw()
			f.want("edit 101 ply 0", "delete 100")
			f.wantSettled()
		})
	}
}

func TestALastingRefusalIsNotTriedAgain(t *testing.T) {
	for _, cause := range []error{rest.ErrForbidden, rest.ErrRejected} {
		play(t, func(_ *testing.T, f *fixture) {
			f.script = []answer{{err: cause}}
			f.deliverRedraw()
			f.deliverUntil(time.Now().Add(time.Minute))
			f.want("edit 100 ply 0")
			f.wantSettled()
		})
	}
}

func TestAFailureIsTriedAgainAfterAPause(t *testing.T) {
	play(t, func(_ *testing.T, f *fixture) {
		f.script = []answer{{err: errOutage}}
		f.deliverRedraw()
		time.Sleep(5*time.Second - time.Millisecond)
		f.deliver()
		f.want("edit 100 ply 0")
		time.Sleep(time.Millisecond)
		f.deliver()
		f.want("edit 100 ply 0")
		f.wantSettled()
	})
}

func TestTriesEndAfterAnHourAndAHalf(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		f.change(withoutNotices)
		f.script = slices.Repeat([]answer{{err: errOutage}}, 1000)
		began := time.Now()
		f.deliverRedraw()
		f.deliverUntil(began.Add(12 * time.Hour))
		mt.Same(t, "the time spent", time.Since(began).Round(30*time.Minute), 90*time.Minute)
		f.wantSettled()
	})
}

func TestOfSeveralDeliveriesOneSends(t *testing.T) {
	play(t, func(_ *testing.T, f *fixture) {
		f.script = []answer{{delay: time.Second}}
		f.change(match.Match.Stale)
		var deliveries sync.WaitGroup
		for range 3 {
			deliveries.Go(f.deliver)
		}
		deliveries.Wait()
		f.want("edit 100 ply 0")
	})
}

func TestADeliveryIsRecordedThoughTheBotStops(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		f.script = []answer{{delay: 2 * time.Second}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := f.Deliver(ctx, f.change(match.Match.Stale).ID); err != nil {
			t.Error(err)
		}
		f.wantSettled()
	})
}

func TestEachNoticeOfATurnIsSentOnce(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		ping := "post ping " + mt.Ann.String()
		f.script = []answer{{err: errOutage}}
		f.deliverUntil(f.stored().Deadline)
		f.want(ping, ping, ping, "delete 101") // the reminder, its retry, and the warning that replaces it
		if n := f.nonces; len(n) != 3 || n[0] != n[1] || n[1] == n[2] {
			t.Errorf("nonces %q: want only the retry to repeat one", n)
		}
		f.click(f.move())
		f.deliver()
		f.want("update ply 1", "delete 102")
	})
}

func TestARefusedNoticeEndsTheNotices(t *testing.T) {
	play(t, func(_ *testing.T, f *fixture) {
		f.script = []answer{{err: rest.ErrForbidden}}
		f.deliverUntil(f.stored().Deadline)
		f.want("post ping " + mt.Ann.String())
	})
}
