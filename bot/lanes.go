package bot

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/commands"
	"mancalabot/internal/match"
)

const (
	// lanePatience is how long an edit waits for the one before it. After that it overtakes.
	lanePatience = 750 * time.Millisecond
	// maxCatchUps bounds the edits that one sender makes on behalf of later moves.
	maxCatchUps = 3
)

// inLane shows a match on its board by calling edit, so that the last edit to land shows the newest state.
//
// Edits sent together can land in any order, so those of one match take turns. That is not enough when
// one is overtaken or another process is sending too, so the last in line looks at the store
// afterwards and edits again if it has fallen behind.
func (b *bot) inLane(ctx context.Context, m match.Match, board match.MessageID, msg commands.Message, edit func(commands.Message) error) error {
	l, leave := b.lanes.enter(b.Clock, m.ID)
	defer leave()

	catchUp := func() bool {
		latest, err := b.Referee.Games.Get(ctx, m.ID)
		if err != nil || latest.Display.Edition <= m.Display.Edition || latest.Superseded(board) {
			return false
		}
		m, msg = latest, b.handlers.Draw(b.Referee.Players.WithNames(ctx, latest))
		return true
	}
	if b.lanes.sending(l, m.Display.Edition) > m.Display.Edition {
		catchUp()
	}
	err := edit(msg)
	for range maxCatchUps {
		if err != nil || b.lanes.awaited(l) || !catchUp() {
			break
		}
		b.lanes.sending(l, m.Display.Edition)
		err = edit(msg)
	}
	if err == nil && board == m.Display.Message {
		b.shown(m)
	}
	return err
}

// lanes has a lane for each match whose board is being edited. The zero value is ready to use.
type lanes struct {
	mu   sync.Mutex
	open map[match.ID]*lane
}

type lane struct {
	turn           chan struct{} // full while someone has the turn
	users, waiting int
	newest         int // edition
}

// enter waits for the turn, though not for ever.
func (ls *lanes) enter(clock clockwork.Clock, id match.ID) (l *lane, leave func()) {
	ls.mu.Lock()
	if l = ls.open[id]; l == nil {
		if ls.open == nil {
			ls.open = map[match.ID]*lane{}
		}
		l = &lane{turn: make(chan struct{}, 1)}
		ls.open[id] = l
	}
	l.users++
	l.waiting++
	ls.mu.Unlock()

	hasTurn := l.await(clock)

	ls.mu.Lock()
	defer ls.mu.Unlock()
	l.waiting--
	return l, func() {
		ls.mu.Lock()
		defer ls.mu.Unlock()
		if hasTurn {
			<-l.turn
		}
		if l.users--; l.users == 0 {
			delete(ls.open, id)
		}
	}
}

func (l *lane) await(clock clockwork.Clock) bool {
	select {
	case l.turn <- struct{}{}:
		return true
	default:
	}
	patience := clock.NewTimer(lanePatience)
	defer patience.Stop()
	select {
	case l.turn <- struct{}{}:
		return true
	case <-patience.Chan():
		return false
	}
}

// sending notes an edition that is about to go out, and returns the newest that has.
func (ls *lanes) sending(l *lane, edition int) int {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l.newest = max(l.newest, edition)
	return l.newest
}

// awaited reports whether another edit is yet to go out.
func (ls *lanes) awaited(l *lane) bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return l.waiting > 0
}
