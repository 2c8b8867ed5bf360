package e2e

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

func TestReplicasLoseNoMoveAndDoubleNothingWhileOneIsKilled(t *testing.T) {
	f := newFleet(t, *chaosSeed)
	f.grow(2)
	c := newCrowd(f.world, *chaosSeed, *chaosGames/4)
	f.dropped = c.lose
	c.playThrough(mishap{name: "kill", strike: func() { f.killOldest(); f.grow(1) }, kills: true})
	f.killOldest()
	f.killOldest()

	store := f.database()
	f.succeeds(c.audit(store))
	if u, err := store.Uptime(f.ctx); err != nil || u.Seen.IsZero() || u.Down != 0 {
		t.Errorf("got uptime %+v (err %v), want no downtime, since one replica was always up", u, err)
	}
}

// requestCount counts requests by some key. It sees the repeats that Discord would hide.
type requestCount struct {
	mu    sync.Mutex
	byKey map[string]int
}

func (c *requestCount) add(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey == nil {
		c.byKey = map[string]int{}
	}
	c.byKey[key]++
}

func (c *requestCount) all() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.byKey)
}

func TestReplicasSendOneNoticeATurn(t *testing.T) {
	f := newFleet(t, 1)
	var posts requestCount
	f.Intercept(func(r fake.Request) *fake.Fault {
		if r.Method == http.MethodPost {
			posts.add(r.Path)
		}
		return nil
	})
	f.grow(2)
	store, games := f.database(), make([]*game, 12)
	for i := range games {
		games[i] = f.newGame(kalah)
		games[i].play("1") // the first turn's notice is that of the acceptance
	}

	const turns = "12"
	for _, pit := range turns {
		// Each replica sees this moment coming, and both wake for it together.
		due := time.Now().Add(2 * time.Second).Truncate(time.Millisecond)
		for _, g := range games {
			g.remindAt(store, due)
		}
		for _, g := range games {
			f.await("a notice", func() bool { return len(g.notices()) > 0 })
			g.onlyNotice("it's your move")
			g.play(string(pit))
			f.await("the notice to be deleted", func() bool { return len(g.notices()) == 0 })
		}
	}
	for _, g := range games {
		if n := posts.all()["/channels/"+g.channel.ID+"/messages"]; n != len(turns) {
			t.Errorf("game %s had %d notices posted in %d turns", g.id, n, len(turns))
		}
	}
}

// remindAt backdates the turn of a game on the default clock, so that its reminder falls due at a given time.
func (g *game) remindAt(store persistence.Store, due time.Time) {
	g.t.Helper()
	for {
		m, err := store.Match(g.ctx, g.id)
		if err == nil {
			m.Deadline = due.Add(day - 5*time.Minute).UTC()
			m.Seats[m.Position().Turn()].Seen = time.Time{}
			err = store.Commit(g.ctx, persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}})
		}
		if err == nil {
			return
		} else if !errors.Is(err, persistence.ErrConflict) {
			g.t.Fatal(err)
		}
	}
}

func TestReplicasUploadEachEmojiOnce(t *testing.T) {
	f := newFleet(t, 1)
	var uploads requestCount
	var lists atomic.Int32
	bothAsked := make(chan struct{})
	f.Intercept(func(r fake.Request) *fake.Fault {
		var upload fake.Emoji
		switch {
		case isUpload(r):
			if err := json.Unmarshal(r.Body, &upload); err != nil {
				t.Error(err)
			}
			uploads.add(upload.Name)
		case strings.HasSuffix(r.Path, "/emojis"): // both are to find every emoji missing
			if lists.Add(1) == 2 {
				close(bothAsked)
			}
			select {
			case <-bothAsked:
			case <-t.Context().Done():
			}
		}
		return nil
	})
	f.grow(2)
	f.await("some emoji", func() bool { return len(f.Emoji()) >= 20 })
	for name, n := range uploads.all() {
		if n > 1 {
			t.Errorf("%s was uploaded %d times", name, n)
		}
	}
}

// Either replica may take the computer's turn, and only one holds the token that can show it.
func TestReplicasShowTheComputersMoveInADirectMessage(t *testing.T) {
	f := newFleet(t, 1)
	f.DeliverBy(f.toOne)
	f.grow(2)
	var boards []string
	for range 12 {
		ada := f.NewUser("Ada")
		it := f.command(ada, f.BotDM(ada), "computer", fake.Opt("level", 1), fake.Opt("first", "opponent"))
		boards = append(boards, f.public(it).ID)
	}
	for _, id := range boards {
		f.comesToSay(id, "Your move")
	}
}
