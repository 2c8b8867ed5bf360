package admission

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
)

func TestAgeDoesNotDependOnTheHostsClock(t *testing.T) {
	discord := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	for _, off := range []time.Duration{0, 4 * time.Second, -4 * time.Second, 10 * time.Minute, -10 * time.Minute} {
		var ages Ages
		age := func(made, read int) time.Duration {
			id := (discord.Add(time.Duration(made)*time.Second).UnixMilli() - 1420070400000) << 22
			return ages.Of(strconv.FormatInt(id, 10), discord.Add(time.Duration(read)*time.Second+off)) / time.Second
		}
		got := []time.Duration{age(0, 1), age(2, 2), age(2, 6), age(3600, 3605), age(3640, 3645)}
		mt.Same(t, fmt.Sprint("ages with a clock off by ", off), got, []time.Duration{0, 0, 4, 5, 0}) // a lag that lasts is the clocks'
	}
}

// crowd adds jobs to a queue with one worker, and notes what becomes of each.
type crowd struct {
	*Queue
	mu               sync.Mutex
	verdicts         map[string]Verdict
	waited, deferred int
}

func newCrowd(t *testing.T) *crowd {
	c := &crowd{verdicts: map[string]Verdict{}}
	c.Queue = NewQueue(1, clockwork.NewRealClock(), func() { c.waited++ })
	t.Cleanup(c.Close)
	return c
}

func (c *crowd) add(name string, move bool, age, takes time.Duration) {
	c.Add(Job{Made: time.Now().Add(-age), Move: move, Wait: func() { c.deferred++ }, Do: func(v Verdict) {
		if v == Work || v == Probe {
			time.Sleep(takes)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.verdicts[name] = v
	}})
}

func (c *crowd) after() map[string]Verdict {
	time.Sleep(time.Minute)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.verdicts
}

func TestWithRoomForAllEveryJobWaitsAndIsDeferred(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCrowd(t)
		for _, name := range []string{"1", "2", "3", "challenge", "4", "5"} {
			c.add(name, name != "challenge", 0, 700*time.Millisecond)
		}
		c.add("stale", true, 4*time.Second, 0)
		mt.Same(t, "verdicts", c.after(), map[string]Verdict{"1": Work, "2": Work, "3": Work, "challenge": Work, "4": Work, "5": Work, "stale": Drop})
		mt.Same(t, "jobs that waited", c.waited, 5)
		mt.Same(t, "jobs that were deferred", c.deferred, 5)

		c.add("later", false, 0, 0)
		mt.Same(t, "after the crowd", c.after()["later"], Work)
	})
}

func TestBehindStuckWorkTheAnswerIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCrowd(t)
		c.add("stuck", true, 0, 15*time.Second)
		time.Sleep(stuckAfter)
		c.add("behind", false, 0, 0)
		c.add("a move", true, 0, 0)
		mt.Same(t, "jobs that were deferred", c.deferred, 2)
		mt.Same(t, "verdicts", c.after(), map[string]Verdict{"stuck": Work, "behind": Busy, "a move": Busy})
	})
}

func TestWithRoomDiscordIsAskedAboutSomeOldJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, counts := newCrowd(t), map[Verdict]int{}
		for i := range probeBurst + 10 {
			c.add(strconv.Itoa(i), true, time.Hour, 0)
			synctest.Wait()
		}
		for _, v := range c.after() {
			counts[v]++
		}
		mt.Same(t, "verdicts", counts, map[Verdict]int{Probe: probeBurst, Drop: 10})
	})
}

func TestInOverloadMovesOutlastTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCrowd(t)
		for range 500 {
			c.add("sets the pace", true, 0, 100*time.Millisecond)
			time.Sleep(101 * time.Millisecond)
		}
		shed := func(waiting int) []bool {
			for range waiting {
				c.add("waits", true, 0, 100*time.Millisecond)
			}
			return []bool{c.Shed(Job{Made: time.Now(), Move: true}), c.Shed(Job{Made: time.Now()})}
		}
		mt.Same(t, "a move and another, behind 3 s of work", shed(30), []bool{false, false})
		mt.Same(t, "behind 4.7 s", shed(17), []bool{true, true})
		for _, step := range []struct {
			after time.Duration
			want  []bool
		}{{time.Second, []bool{false, true}}, {2 * time.Second, []bool{false, true}}, {time.Second, []bool{false, false}}} {
			time.Sleep(step.after)
			mt.Same(t, "as the line shortens", shed(0), step.want)
		}
		c.after()
		mt.Same(t, "behind 3 s, once the overload is past", shed(30), []bool{false, false})
		c.after()
	})
}
