package search

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/internal/match"
)

// crowd has turns arrive together and think for as long as they may, up to the engine's own limit.
func crowd(t *testing.T, p *Pool, level, turns int) (took time.Duration) {
	began := time.Now()
	var group sync.WaitGroup
	for range turns {
		group.Go(func() {
			err := p.Turn(t.Context(), level, func(limit time.Duration) error {
				time.Sleep(min(limit, engineLimit))
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	return time.Since(began)
}

const engineLimit = 750 * time.Millisecond

func TestThinkingShortensAsTheQueueGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool()
		if took := crowd(t, p, match.MaxLevel, 1); took != engineLimit {
			t.Errorf("a lone turn thought for %v", took)
		}
		if took := crowd(t, p, match.MaxLevel, 50); took < time.Second || took > 2400*time.Millisecond {
			t.Errorf("50 turns took %v", took)
		}
	})
}

func TestTurnsAreTakenWhileThePoolIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool()
		p.slots.TryAcquire(p.size)
		var top sync.WaitGroup
		top.Go(func() {
			if took := crowd(t, p, match.MaxLevel, 50); took > 2400*time.Millisecond {
				t.Errorf("50 turns took %v", took)
			}
		})
		synctest.Wait()
		if took := crowd(t, p, match.MaxLevel-1, 1); took != minThinkTime {
			t.Errorf("a cheap turn took %v", took)
		}
		top.Wait()
	})
}
