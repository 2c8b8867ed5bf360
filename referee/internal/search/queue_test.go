package search

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestACrowdWaitsItsTurnAndNothingIsSearchedTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, began, searched := NewQueue[int, int](t.Context()), time.Now(), 0
		ask := func(user match.UserID, key int, giveUp <-chan time.Time) (int, error) {
			return q.Ask(t.Context(), user, key, giveUp, func(context.Context) (int, error) {
				searched++
				time.Sleep(10 * time.Second)
				return -key, nil
			})
		}
		var crowd sync.WaitGroup
		for i := range MaxWaiting {
			user, key := match.UserID(i), i/2 // both players of each game ask
			_, err := ask(user, key, time.After(0))
			mt.Same(t, "at first", err, error(StillWorking{Ahead: key}))
			crowd.Go(func() {
				mt.Same(t, "the answer", mt.Must(ask(user, key, nil)), -key)
				mt.Same(t, "the wait", time.Since(began), time.Duration(key+1)*10*time.Second)
			})
			synctest.Wait()
		}
		_, again := ask(0, 99, nil)
		_, extra := ask(99, 99, nil)
		mt.Same(t, "refusals", []error{again, extra}, []error{match.ErrStillThinking, match.ErrBusy})
		crowd.Wait()
		mt.Same(t, "a repeat", mt.Must(ask(99, 3, nil)), -3)
		mt.Same(t, "searches", searched, MaxWaiting/2)
	})
}

func TestAStoppingQueueTellsThoseWhoWait(t *testing.T) {
	life, stop := context.WithCancel(t.Context())
	_, err := NewQueue[int, int](life).Ask(t.Context(), 1, 1, nil, func(ctx context.Context) (int, error) {
		stop()
		return 0, ctx.Err()
	})
	if !errors.Is(err, match.ErrBusy) {
		t.Errorf("got %v", err)
	}
}
