package boards

import (
	"context"
	"flag"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
	"mancalabot/referee"
)

var reminders = flag.Int("reminders", 200, "how many reminders fall due together")

// pacedChannels takes calls as fast as the client sends them, and answers after a round trip.
type pacedChannels struct {
	Channels
	pace *rate.Limiter

	mu     sync.Mutex
	posts  map[string]int // by channel
	last   time.Time
	edited []time.Time
}

func (c *pacedChannels) call(ctx context.Context, note func()) (rest.Sent, error) {
	if err := c.pace.Wait(ctx); err != nil {
		return rest.Sent{}, err
	}
	time.Sleep(100 * time.Millisecond)
	c.mu.Lock()
	defer c.mu.Unlock()
	note()
	return rest.Sent{ID: "101"}, nil
}

func (c *pacedChannels) Post(ctx context.Context, channel, _ string, _ rest.Message) (rest.Sent, error) {
	return c.call(ctx, func() { c.posts[channel]++; c.last = time.Now() })
}

func (c *pacedChannels) Edit(ctx context.Context, _, _ string, _ rest.Message) (rest.Sent, error) {
	return c.call(ctx, func() { c.edited = append(c.edited, time.Now()) })
}

type countingStore struct {
	persistence.Store
	writes atomic.Int64 // of matches
}

func (s *countingStore) Commit(ctx context.Context, change persistence.Change) error {
	s.writes.Add(int64(len(change.Put.Matches)))
	return s.Store.Commit(ctx, change)
}

func TestRemindersThatFallDueTogetherAllArriveAndHoldUpNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
		defer func() { _ = db.Close() }()
		shown := func(n int, setup mt.Setup) match.Match {
			setup.ID, setup.Channel, setup.A, setup.At = match.ID(n), match.ChannelID(n), match.UserID(1000+n), time.Now().UTC()
			m := setup.Playing("").Outbox().ShownIn(board)
			return m.Outbox().Shown(m.Display.Edition)
		}
		var games []match.Match
		for n := range *reminders {
			games = append(games, shown(n+1, mt.Setup{}))
		}
		due := games[0].DueAt()
		// Its turn falls due just behind them all.
		solo := shown(*reminders+1, mt.Setup{})
		solo.Seats[0].User, solo.Level, solo.Deadline, solo.ThinkAt = match.Computer, 1, time.Time{}, due.Add(time.Millisecond)
		if err := db.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: append(games, withoutNotices(solo))}}); err != nil {
			t.Fatal(err)
		}

		store, clock, log := &countingStore{Store: db}, clockwork.NewRealClock(), slog.New(slog.NewTextHandler(t.Output(), nil))
		discord := &pacedChannels{pace: rate.NewLimiter(40, 5), posts: map[string]int{}}
		ref := referee.New(store, clock, log)
		ctx, stop := context.WithCancel(t.Context())
		var loop sync.WaitGroup
		loop.Go(func() {
			ref.Run(ctx, &Service{
				Channels: discord, Games: ref.Games, Clock: clock, Log: log, WithNames: ref.Players.WithNames,
				Draw: func(match.Match) commands.Message { return commands.Message{} },
			})
		})
		time.Sleep(time.Until(due) + time.Duration(*reminders)*backlogGap + time.Minute)
		stop()
		loop.Wait()

		for _, m := range games {
			if n := discord.posts[m.Channel.String()]; n != 1 {
				t.Fatalf("match %d was reminded %d times", m.ID, n)
			}
		}
		if len(discord.edited) != 1 || discord.edited[0].Sub(due) > time.Second {
			t.Fatalf("the computer's turn, due at %v, was shown at %v", due, discord.edited)
		}
		// Each is postponed, claimed and recorded. The computer's turn takes four.
		if writes := int(store.writes.Load()); writes > 3**reminders+4 {
			t.Errorf("%d writes for %d reminders", writes, *reminders)
		}
		t.Logf("the last came after %v and the computer's turn after %v, with %d writes", discord.last.Sub(due), discord.edited[0].Sub(due), store.writes.Load())
	})
}

// hungChannels never answers an edit.
type hungChannels struct{ Channels }

func (hungChannels) Edit(ctx context.Context, _, _ string, _ rest.Message) (rest.Sent, error) {
	<-ctx.Done()
	return rest.Sent{}, ctx.Err()
}

func TestNobodyLosesOnTimeWhileTheirBoardWaitsInTheBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "mancala.db")))
		defer func() { _ = db.Close() }()
		games := make([]match.Match, 5*maxBackground) // more than can be tried in a minute
		for i := range games {
			now := time.Now().UTC()
			m := mt.Setup{ID: match.ID(i + 1), Channel: match.ChannelID(i + 1), At: now}.Playing("").Outbox().ShownIn(board)
			m.Clock = "1m"
			games[i] = mt.Must(m.Sow(mt.Ann, 1, now)).Outbox().AwaitReply(now)
		}
		mt.Same(t, "storing the games", db.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: games}}), nil)

		clock, log := clockwork.NewRealClock(), slog.New(slog.DiscardHandler)
		ref := referee.New(db, clock, log)
		ctx, stop := context.WithTimeout(t.Context(), 65*time.Second)
		defer stop()
		ref.Run(ctx, &Service{
			Channels: hungChannels{}, Games: ref.Games, Clock: clock, Log: log, WithNames: ref.Players.WithNames,
			Draw: func(match.Match) commands.Message { return commands.Message{} },
		})

		for _, m := range games {
			if stored := mt.Must(db.Match(t.Context(), m.ID)); stored.Over() {
				t.Fatalf("match %d ended (%s), though its last move was never shown", m.ID, stored.Ending)
			}
		}
	})
}
