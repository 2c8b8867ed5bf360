package e2e

import (
	"bytes"
	"context"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/cli"
	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/replica"
	"mancalabot/persistence"
)

// patience only turns a hang into a failure: no test waits for it to pass.
const patience = time.Minute

// world is one test's Discord, with a server, a clock and a folder for the bot.
type world struct {
	*fake.Server
	t     testing.TB
	ctx   context.Context
	clock *clockwork.FakeClock // nil where the bot runs as a process
	dir   string
	env   map[string]string
	guild fake.Guild
	log   lockedBuffer
	names lockedBuffer // every name that a user has had

	emojiPause time.Duration
	capacity   int64

	store *spyStore // of the bot that was started last
	stop  func()
}

// newWorld returns a world in which the bot has not been started.
func newWorld(t testing.TB) *world {
	clock := clockwork.NewFakeClockAt(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))
	w := worldOn(t, clock)
	w.clock = clock
	return w
}

// alone is a test that shares the process with no other, because it needs a search to finish in real time.
type alone struct{ testing.TB }

func worldOn(t testing.TB, clock clockwork.Clock) *world {
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	server, err := fake.New(clock)
	if err != nil {
		t.Fatal(err)
	}
	w := &world{
		Server: server, t: t, ctx: context.WithoutCancel(t.Context()), dir: folder(t, clock), guild: server.NewGuild(), stop: func() {},
		env: map[string]string{"DISCORD_TOKEN": fake.Token, "DISCORD_API_URL": server.URL() + "/api"},
	}
	if inMadeUpLanguage {
		w.watchForEnglish()
	}
	t.Cleanup(func() {
		w.stop()
		server.Close()
		for _, violation := range server.Violations() {
			t.Error("broke a rule of Discord's:", violation)
		}
		for _, sign := range []string{fake.Token, "panic", "DATA RACE"} {
			if strings.Contains(w.log.String(), sign) {
				t.Errorf("the log holds %q", sign)
			}
		}
		if t.Failed() {
			t.Logf("the bot's log:\n%.20000s", &w.log)
		}
	})
	return w
}

// folder is in memory, where the system offers that, for a bot on a fake clock: no such test can tell a write
// from a synced one. Benchmarks, and bots that are killed, keep the disk.
func folder(t testing.TB, clock clockwork.Clock) string {
	_, bench := t.(*testing.B)
	if _, fakeClock := clock.(*clockwork.FakeClock); bench || !fakeClock {
		return t.TempDir()
	}
	dir, err := os.MkdirTemp("/dev/shm", "mancalabot-test-") //nolint:usetesting // t.TempDir cannot be told where
	if err != nil {
		return t.TempDir()
	}
	t.Cleanup(func() {
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	return dir
}

// running returns a world with the bot logged in.
func running(t testing.TB) *world {
	w := newWorld(t)
	w.start()
	return w
}

// run runs the command line to its end and returns the exit code.
func (w *world) run(ctx context.Context, store *spyStore, args ...string) int {
	return w.runTo(ctx, &w.log, store, args...)
}

// runTo is run with the output going somewhere other than the world's log.
func (w *world) runTo(ctx context.Context, out io.Writer, store *spyStore, args ...string) int {
	return cli.Run(ctx, cli.Env{
		Args: args, Stdin: strings.NewReader(""), Stdout: out, Stderr: out, Dir: w.dir, Clock: w.clock, EmojiPause: w.emojiPause, Capacity: w.capacity,
		Getenv: w.getenv, WrapStore: store.wrap, InFlight: store.count,
	})
}

// getenv serves a bot that shares the tests' process. GOGC keeps it from holding them all to one bot's memory,
// at which the collector would run without rest.
func (w *world) getenv(name string) string {
	if _, bench := w.t.(*testing.B); !bench && name == "GOGC" {
		return strconv.Itoa(gcPercent)
	}
	return w.env[name]
}

func (w *world) start() {
	w.t.Helper()
	ctx, cancel := context.WithCancel(w.ctx)
	store, exit := newSpyStore(), make(chan int, 1)
	w.store = store
	w.stop = sync.OnceFunc(func() {
		cancel()
		if code := <-exit; code != 0 {
			w.t.Errorf("the bot exited with %d", code)
		}
	})
	w.logsIn(func() { go func() { exit <- w.run(ctx, store) }() })
	// Downtime counts from the last pulse, and a quick test could stop the bot before its first.
	w.within("the first pulse", func(ctx context.Context) error { return store.await(ctx, store.pulsed.Load) })
}

// logsIn waits for the bot that launch starts to be online.
func (w *world) logsIn(launch func()) {
	w.t.Helper()
	w.await("the last bot to be gone", func() bool { return w.Stats().Online == 0 })
	before := w.Stats().Identifies
	w.ForgetIdentifies()
	launch()
	w.await("a login", func() bool { return w.Stats().Identifies > before })
	w.within("the bot to be ready", w.AwaitReady)
}

// pass moves the clock on, once the bot has finished its replies.
func (w *world) pass(d time.Duration) {
	w.t.Helper()
	w.within("the replies in flight", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { return w.store.inFlight.Load() == 0 })
	})
	w.jump(d)
}

// jump moves the clock on while the bot is up. That would look like an outage, so it leaves the pulse that
// the bot would have left.
func (w *world) jump(d time.Duration) {
	w.t.Helper()
	w.within("a pulse", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool {
			if !w.store.pulsed.Load() {
				return false // the bot has yet to account for the time it was down
			}
			u, _ := w.store.Uptime(ctx)
			u.Seen = w.clock.Now().Add(d)
			return w.store.Store.Commit(ctx, persistence.Change{Put: persistence.Records{Uptime: []replica.Uptime{u}}}) == nil
		})
	})
	w.clock.Advance(d)
}

// downFor stops the bot for a while.
func (w *world) downFor(d time.Duration) {
	w.t.Helper()
	w.stop()
	w.clock.Advance(d)
	w.start()
}

func (w *world) restart() {
	w.t.Helper()
	w.stop()
	w.start()
}

func (w *world) within(what string, wait func(context.Context) error) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	if err := wait(ctx); err != nil {
		w.t.Fatalf("waiting for %s: %v", what, err)
	}
}

func (w *world) await(what string, done func() bool) {
	w.t.Helper()
	w.within(what, func(ctx context.Context) error { return w.Await(ctx, done) })
}

// answered waits for the bot's answer to an action.
func (w *world) answered(it *fake.Interaction, err error) *fake.Interaction {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
	w.within("an answer", it.Wait)
	return it
}

func (w *world) command(u fake.User, c fake.Channel, sub string, options ...fake.Option) *fake.Interaction {
	w.t.Helper()
	return w.answered(w.Command(u, c, "mancala "+sub, options...))
}

func (w *world) click(u fake.User, m fake.Message, label string) *fake.Interaction {
	w.t.Helper()
	return w.answered(w.Click(u, m, label))
}

// reply waits for the message that an interaction makes, and checks who sees it and what it says.
func (w *world) reply(it *fake.Interaction, private bool, want ...string) (m fake.Message) {
	w.t.Helper()
	w.await("a reply", func() bool {
		made := it.Messages()
		if len(made) == 1 {
			m = made[0]
		}
		return len(made) == 1 && !m.Loading() && !strings.HasPrefix(m.Content, "🔎") // a slow search says first that it is working
	})
	if m.Ephemeral() != private {
		w.t.Fatalf("got private = %v, want %v:\n%s", m.Ephemeral(), private, m.Text())
	}
	return w.says(m, want...)
}

func (w *world) public(it *fake.Interaction, want ...string) fake.Message {
	w.t.Helper()
	return w.reply(it, false, want...)
}

func (w *world) private(it *fake.Interaction, want ...string) fake.Message {
	w.t.Helper()
	return w.reply(it, true, want...)
}

func (w *world) says(m fake.Message, want ...string) fake.Message {
	w.t.Helper()
	for _, text := range want {
		if !strings.Contains(m.Text(), text) {
			w.t.Fatalf("want %q in:\n%s", text, m.Text())
		}
	}
	return m
}

func (w *world) lacks(m fake.Message, unwanted ...string) {
	w.t.Helper()
	for _, text := range unwanted {
		if strings.Contains(m.Text(), text) {
			w.t.Fatalf("want no %q in:\n%s", text, m.Text())
		}
	}
}

// current returns a message as it is now.
func (w *world) current(id string) fake.Message {
	w.t.Helper()
	m, ok := w.Message(id)
	if !ok {
		w.t.Fatalf("message %s is gone", id)
	}
	return m
}

// comesToSay waits for a message to hold some text.
func (w *world) comesToSay(id, text string) {
	w.t.Helper()
	w.await("a message to say "+text, func() bool {
		m, _ := w.Message(id)
		return strings.Contains(m.Text(), text)
	})
}

func (w *world) goes(id string) {
	w.t.Helper()
	w.await("a message to be deleted", func() bool { _, ok := w.Message(id); return !ok })
}

func mention(u fake.User) string { return "<@" + u.ID + ">" }

type lockedBuffer struct {
	mu      sync.Mutex
	buf     bytes.Buffer
	written chan struct{} // closed by the next write
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.written != nil {
		close(b.written)
		b.written = nil
	}
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}

// logs waits until the log holds some text n times.
func (w *world) logs(text string, n int) {
	w.t.Helper()
	w.within("the log to say "+text, func(ctx context.Context) error {
		for {
			w.log.mu.Lock()
			if w.log.written == nil {
				w.log.written = make(chan struct{})
			}
			next, found := w.log.written, bytes.Count(w.log.buf.Bytes(), []byte(text))
			w.log.mu.Unlock()
			if found >= n {
				return nil
			}
			select {
			case <-next:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	})
}
