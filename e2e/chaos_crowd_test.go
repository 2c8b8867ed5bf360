package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	fake "mancalabot/internal/fakediscord"
)

const (
	// gamesAtOnce are played by fewer regulars, so that results contend for their records.
	gamesAtOnce, regulars = 64, 40
	// mishapsPerRun is a rough aim, at the usual number of requests a game.
	mishapsPerRun, requestsPerGame = 60, 14
	// faultOdds is the number of requests to each one that is spoilt.
	faultOdds = 25
	// starvedAfter is the number of vain tries after which a table is spared mishaps until it gets on. A request
	// that is slower than the crowd's can outlast every replica that takes it.
	starvedAfter = 6
)

// A mishap is something that befalls the bot. It strikes on the test's goroutine while the crowd plays on.
type mishap struct {
	name   string
	strike func()
	// kills has those who wait for the computer ask for their boards once strike returns.
	kills bool
	// losesAnswers tells everyone who was waiting for an answer to stop then too. That is wrong while any
	// replica lives: their retries add to its load, hasten the next mishap, and are just in time for it.
	losesAnswers bool
}

// crowd plays many games on a world while requests fail and mishaps strike. It knows nothing of how the
// bot is run, reached or stored.
type crowd struct {
	*world
	tables []*table
	period int           // requests from one mishap to the next
	due    chan struct{} // full when that many have passed

	starved atomic.Int32 // tables

	mu                   sync.Mutex
	random               *rand.Rand
	requests             int
	counts               map[string]int
	lost                 map[string]chan struct{} // by interaction; closed if no callback of it will be answered
	untilKill, untilLoss spell
}

// spell lasts until the next mishap of some kind.
type spell struct {
	ctx context.Context
	end context.CancelFunc
}

func (s *spell) renew(ctx context.Context) {
	if s.end != nil {
		s.end()
	}
	s.ctx, s.end = context.WithCancel(ctx)
}

func newCrowd(w *world, seed, games int) *crowd {
	w.t.Logf("-chaos.seed=%d -chaos.games=%d", seed, games)
	c := &crowd{
		world: w, period: max(games*requestsPerGame/mishapsPerRun, 1), due: make(chan struct{}, 1),
		random: seeded(seed), counts: map[string]int{}, lost: map[string]chan struct{}{},
	}
	people := make([]fake.User, regulars)
	for i := range people {
		people[i] = w.NewUser(fmt.Sprint("Regular ", i))
	}
	for range games {
		c.tables = append(c.tables, c.newTable(seeded(c.random.Int()), people))
	}
	return c
}

// playThrough plays every game to its end, while the mishaps strike in turn, over and over.
func (c *crowd) playThrough(mishaps ...mishap) {
	c.t.Helper()
	c.succeeds(c.play(mishaps...))
	c.checkVariety(mishaps)
}

// play returns the first thing that a player sees go wrong.
func (c *crowd) play(mishaps ...mishap) error {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	players, ctx := errgroup.WithContext(ctx)
	// With more players than requests between mishaps, the last in line can be cut off every time.
	players.SetLimit(min(gamesAtOnce, c.period))
	c.untilKill.renew(ctx)
	c.untilLoss.renew(ctx)
	c.Intercept(c.spoil)
	defer c.Intercept(nil)

	done := make(chan error, 1)
	go func() {
		for _, t := range c.tables {
			players.Go(func() error { return t.play(ctx) })
		}
		done <- players.Wait()
	}()
	for struck := 0; ; struck++ {
		select {
		case <-c.due:
			c.suffer(ctx, mishaps[struck%len(mishaps)])
		case err := <-done:
			return err
		}
	}
}

func (c *crowd) suffer(ctx context.Context, m mishap) {
	m.strike()
	c.count(m.name)
	c.mu.Lock()
	defer c.mu.Unlock()
	if m.kills {
		c.untilKill.renew(ctx)
	}
	if m.losesAnswers {
		c.untilLoss.renew(ctx)
	}
}

// checkVariety fails a run that was too gentle to prove anything.
func (c *crowd) checkVariety(mishaps []mishap) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.t.Logf("%d requests: %v", c.requests, c.counts)
	var names []string
	for _, m := range mishaps {
		names = append(names, m.name)
	}
	for _, f := range spoilers {
		names = append(names, f.name)
	}
	for _, name := range names {
		if c.counts[name] == 0 {
			c.t.Errorf("the run had no %s", name)
		}
	}
}

var spoilers = []struct {
	name  string
	fault fake.Fault
	// lasting fails the retries of a callback too.
	lasting bool
}{
	{"429", fake.Fault{Status: http.StatusTooManyRequests, RetryAfter: 20 * time.Millisecond}, false},
	{"global 429", fake.Fault{Status: http.StatusTooManyRequests, RetryAfter: 20 * time.Millisecond, Global: true}, false},
	{"500 before", fake.Fault{Status: http.StatusInternalServerError}, false},
	{"502 after", fake.Fault{Status: http.StatusBadGateway, HTML: true, After: true}, false},
	{"lasting 503", fake.Fault{Status: http.StatusServiceUnavailable}, true},
}

// spoil counts the requests that games cause, and fails some of them.
func (c *crowd) spoil(r fake.Request) *fake.Fault {
	route, rest, _ := strings.Cut(r.Path[1:], "/")
	if route != "interactions" && route != "webhooks" && route != "channels" {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.requests++; c.requests%c.period == 0 && c.starved.Load() == 0 {
		select {
		case c.due <- struct{}{}:
		default:
		}
	}
	c.counts["to "+route]++
	var lost chan struct{}
	if route == "interactions" {
		id, _, _ := strings.Cut(rest, "/")
		lost = c.lossOf(id)
	}
	select {
	case <-lost:
		return &fake.Fault{Status: http.StatusServiceUnavailable}
	default:
	}
	if c.random.IntN(faultOdds) != 0 {
		return nil
	}
	s := spoilers[c.random.IntN(len(spoilers))]
	if s.lasting {
		if lost == nil {
			return nil
		}
		close(lost)
	}
	c.counts[s.name]++
	return &s.fault
}

// lossOf needs the lock.
func (c *crowd) lossOf(interaction string) chan struct{} {
	if c.lost[interaction] == nil {
		c.lost[interaction] = make(chan struct{})
	}
	return c.lost[interaction]
}

// lose tells whoever waits for the answer to one interaction that none will come.
func (c *crowd) lose(interaction string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.lossOf(interaction):
	default:
		close(c.lossOf(interaction))
	}
}

func (c *crowd) count(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[name]++
}

func (c *crowd) current(s *spell) context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.ctx
}

// answerDeadline is well past Discord's own. It ends the wait for an answer that was lost in some way
// that the crowd did not arrange, such as by several faults in a row.
const answerDeadline = 5 * time.Second

// try acts and waits for the answer. It returns no interaction if the answer is lost.
func (c *crowd) try(act func() (*fake.Interaction, error)) (*fake.Interaction, error) {
	ctx, cancel := context.WithTimeout(c.current(&c.untilLoss), answerDeadline)
	defer cancel()
	it, err := act()
	if errors.Is(err, fake.ErrOffline) {
		<-ctx.Done()
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	c.mu.Lock()
	lost := c.lossOf(it.ID)
	c.mu.Unlock()
	go func() {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}()
	switch err := it.Wait(ctx); {
	case err == nil:
		return it, nil
	case errors.Is(err, context.DeadlineExceeded):
		c.count("answers waited out")
	default:
		c.count("answers lost")
	}
	return nil, nil
}
