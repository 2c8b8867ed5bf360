package e2e

import (
	"context"
	fake "mancalabot/internal/fakediscord"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"testing"
	"time"
)

func TestNobodyLosesOnTimeForBeingTurnedAway(t *testing.T) {
	w := newWorld(t)
	w.start()
	other, g := w.newGame(kalah), w.newGame(kalah, clock("1m"))
	g.play(twoTurnsEach)
	w.capacity = 1
	w.restart()
	g.wait(59 * time.Second)

	held := w.holdNextCommit()
	w.must(w.Click(other.mover(), other.board(), "3"))
	<-held.reached
	w.private(w.click(g.mover(), g.board(), "4"), "too busy")
	held.open()
	w.pass(0)
	w.clock.Advance(4 * time.Second) // not a jump, whose pulse would hide the crowd
	g.play("4")
}

// tryMove presses for the next move of a line, and gives up on it when Discord would.
func (g *game) tryMove(line string) (took time.Duration, shown bool) {
	ctx, cancel := context.WithTimeout(g.ctx, 3*time.Second)
	defer cancel()
	pit, board, began := line[g.played.Len():][:1], g.board(), time.Now()
	click := g.must(g.Click(g.mover(), board, pit))
	if click.Wait(ctx) != nil && click.Ack() != fake.AckNone { // deferred
		g.within("a deferred move", click.Wait)
	}
	if shown = g.board().Edits > board.Edits; shown {
		g.advance(pit)
	}
	return time.Since(began), shown
}

// BenchmarkOverload has a crowd press for 10 s, each as soon as its board is shown or its press has failed.
// Then it times how long a lone game takes to be within twice its usual latency, as the median of nine moves.
func BenchmarkOverload(b *testing.B) {
	for _, size := range []int{3000, 10000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				overload(b, size)
			}
		})
	}
}

func overload(b *testing.B, size int) {
	w, bot := spawned(b)
	line, games := lineTo(kalah, toTheEnd), make([]*game, size+100)
	var crowd sync.WaitGroup
	for first := range 50 {
		crowd.Go(func() {
			for i := first; i < len(games); i += 50 {
				games[i] = w.newGame(kalah)
			}
		})
	}
	crowd.Wait()
	games, lone := games[:size], games[size:]
	latency := func() time.Duration {
		took := make([]time.Duration, 9)
		for i := range took {
			if lone[0].played.Len() == len(line) {
				lone = append(lone[1:], w.newGame(kalah))
			}
			took[i], _ = lone[0].tryMove(line)
		}
		slices.Sort(took)
		return took[len(took)/2]
	}
	usual := latency()

	var moves, misses atomic.Int64
	leave := time.Now().Add(10 * time.Second)
	for _, g := range games {
		crowd.Go(func() {
			for time.Now().Before(leave) && g.played.Len() < len(line) {
				if _, shown := g.tryMove(line); !shown {
					misses.Add(1)
				} else if time.Now().Before(leave) {
					moves.Add(1)
				}
			}
		})
	}
	time.Sleep(time.Until(leave))
	for latency() > 2*usual && time.Since(leave) < patience {
		continue
	}
	b.ReportMetric(time.Since(leave).Seconds(), "recovery-s")
	crowd.Wait()
	b.ReportMetric(float64(moves.Load())/10, "moves/s")
	b.ReportMetric(float64(misses.Load()), "misses")
	b.ReportMetric(megabytes(b, bot, "VmHWM"), "peak-MB")
}
