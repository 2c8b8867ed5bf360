package e2e

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

// spawned returns a world on the real clock, with the bot running as a process of its own.
func spawned(b *testing.B) (w *world, bot *os.Process) {
	w = worldOn(b, clockwork.NewRealClock())
	w.logsIn(func() { bot, _ = w.spawn() })
	return w, bot
}

// megabytes reads one of the memory figures that Linux keeps for a process.
func megabytes(b *testing.B, p *os.Process, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	if err != nil {
		b.Skip("memory figures need Linux")
	}
	kB, _ := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kB / 1024
}

// BenchmarkPeopleAmongComputers times games between people while 50 games at level 5 keep the pool full.
// It also times the computer's replies, from the click, and a review every 10 s.
func BenchmarkPeopleAmongComputers(b *testing.B) {
	w, bot := spawned(b)
	ctx, stop := context.WithCancel(w.ctx)
	var crowd sync.WaitGroup
	var mu sync.Mutex
	var replies []time.Duration
	for range 50 {
		u, c := w.NewUser("Ada"), w.NewChannel(w.guild)
		board := w.public(w.command(u, c, "computer", fake.Opt("level", 5), fake.Opt("first", "opponent")))
		crowd.Go(func() {
			var clicked time.Time
			for w.AwaitChannel(ctx, c, func() bool {
				board, _ = w.Message(board.ID)
				return strings.Contains(board.Text(), "Your move")
			}) == nil {
				if !clicked.IsZero() {
					mu.Lock()
					replies = append(replies, time.Since(clicked))
					mu.Unlock()
				}
				clicked = time.Now()
				for _, pit := range board.Buttons() {
					if !pit.Disabled {
						_ = w.must(w.Click(u, board, pit.CustomID)).Wait(ctx)
						break
					}
				}
			}
		})
	}

	var slowest, slowestReview time.Duration
	var reviewed time.Time
	line := lineTo(kalah, toTheEnd)
	for b.Loop() {
		g := w.newGame(kalah)
		for _, pit := range line {
			began := time.Now()
			g.play(string(pit))
			slowest = max(slowest, time.Since(began))
		}
		if time.Since(reviewed) > 10*time.Second {
			reviewed = time.Now()
			w.comesToSay(w.public(w.command(g.mover(), g.channel, "review")).ID, "Accuracy")
			slowestReview = max(slowestReview, time.Since(reviewed))
		}
	}
	stop()
	crowd.Wait()
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-move-ms")
	if len(replies) == 0 {
		b.Fatal("the computer never replied: give a longer -benchtime")
	}
	slices.Sort(replies)
	b.ReportMetric(float64(len(replies)), "computer-turns")
	b.ReportMetric(float64(replies[len(replies)*95/100].Milliseconds()), "p95-reply-ms")
	b.ReportMetric(float64(slowestReview.Milliseconds()), "slowest-review-ms")
	b.ReportMetric(megabytes(b, bot, "VmHWM"), "peak-MB")
}

// BenchmarkCrowd keeps 200 games going. It reports the moves a second, and the bot's own memory, without
// the mapped database, at each quarter of the run. An operation is one interaction.
func BenchmarkCrowd(b *testing.B) {
	w, bot := spawned(b)
	idle := megabytes(b, bot, "VmRSS")
	line := lineTo(kalah, toTheEnd)
	var moves atomic.Int64
	b.ResetTimer()
	b.ReportMetric(idle, "idle-MB")
	for quarter := range 4 {
		var left atomic.Int64
		left.Store(int64(b.N / 4))
		var crowd sync.WaitGroup
		for range 200 {
			crowd.Go(func() {
				for left.Add(-int64(len(line)+2)) >= 0 {
					g := w.newGame(kalah)
					g.play(line)
					moves.Add(int64(len(line)))
					w.DeleteChannel(g.channel)
				}
			})
		}
		crowd.Wait()
		b.ReportMetric(megabytes(b, bot, "RssAnon"), fmt.Sprintf("q%d-MB", quarter+1))
	}
	b.ReportMetric(float64(moves.Load())/b.Elapsed().Seconds(), "moves/s")
}

// BenchmarkReviewsAskedTogether has 30 people ask at once for reviews of six random games.
// It reports the bot's memory at the start, at its peak, and as soon as the last has arrived.
func BenchmarkReviewsAskedTogether(b *testing.B) {
	w, bot := spawned(b)
	before := megabytes(b, bot, "VmRSS")
	for b.Loop() {
		var asked []*fake.Interaction
		var games []*game
		for i, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah, mancala.Classic, mancala.Kalah, mancala.Avalanche, mancala.Oware} {
			g := w.newGame(opening(rules, 6, 4))
			for random := seeded(i); !g.played.Position().Over(); {
				legal := g.played.Position().Legal()
				g.play(strconv.Itoa(legal[random.IntN(len(legal))]))
			}
			games = append(games, g)
		}
		for i := range 30 {
			asked = append(asked, mt.Must(w.Click(w.NewUser("Cy"), games[i%len(games)].board(), "Review")))
		}
		for _, it := range asked {
			w.comesToSay(w.public(it).ID, "Accuracy")
		}
	}
	b.ReportMetric(megabytes(b, bot, "VmHWM"), "peak-MB")
	b.ReportMetric(before, "before-MB")
	b.ReportMetric(megabytes(b, bot, "VmRSS"), "after-MB")
}
