package boards

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/commands"
	"mancalabot/internal/match"
)

const (
	// editPatience is how long an edit waits for the one before it. After that it overtakes.
	editPatience = 750 * time.Millisecond
	// maxCatchUps bounds the edits that one sender makes on behalf of later moves.
	maxCatchUps = 3
)

// inOrder shows a match on its board by calling edit, so that the last edit to land shows the newest state.
//
// Edits sent together can land in any order, so those of one match take turns. That is not enough when
// one is overtaken or another process is sending too, so the last in line looks at the store
// afterwards and edits again if it has fallen behind.
func (s *Service) inOrder(ctx context.Context, m match.Match, board match.MessageID, msg commands.Message, edit func(commands.Message) error) error {
	q, leave := s.edits.enter(s.Clock, m.ID)
	defer leave()

	catchUp := func() bool {
		latest, err := s.Games.Get(ctx, m.ID)
		if err != nil || latest.Display.Edition <= m.Display.Edition || latest.Superseded(board) {
			return false
		}
		m, msg = latest, s.Draw(s.WithNames(ctx, latest))
		return true
	}
	if s.edits.sending(q, m.Display.Edition) > m.Display.Edition {
		catchUp()
	}
	err := edit(msg)
	for range maxCatchUps {
		if err != nil || s.edits.awaited(q) || !catchUp() {
			break
		}
		s.edits.sending(q, m.Display.Edition)
		err = edit(msg)
	}
	if err == nil && board == m.Display.Message {
		s.shown(m)
	}
	return err
}

// editQueues has a queue for each match whose board is being edited. The zero value is ready to use.
type editQueues struct {
	mu   sync.Mutex
	open map[match.ID]*editQueue
}

type editQueue struct {
	turn           chan struct{} // full while someone has the turn
	users, waiting int
	newest         int // edition
}

// enter waits for the turn, though not for ever.
func (qs *editQueues) enter(clock clockwork.Clock, id match.ID) (q *editQueue, leave func()) {
	qs.mu.Lock()
	if q = qs.open[id]; q == nil {
		if qs.open == nil {
			qs.open = map[match.ID]*editQueue{}
		}
		q = &editQueue{turn: make(chan struct{}, 1)}
		qs.open[id] = q
	}
	q.users++
	q.waiting++
	qs.mu.Unlock()

	hasTurn := q.await(clock)

	qs.mu.Lock()
	defer qs.mu.Unlock()
	q.waiting--
	return q, func() {
		qs.mu.Lock()
		defer qs.mu.Unlock()
		if hasTurn {
			<-q.turn
		}
		q.users--
		if q.users == 0 {
			delete(qs.open, id)
		}
	}
}

func (q *editQueue) await(clock clockwork.Clock) bool {
	select {
	case q.turn <- struct{}{}:
		return true
	default:
	}
	patience := clock.NewTimer(editPatience)
	defer patience.Stop()
	select {
	case q.turn <- struct{}{}:
		return true
	case <-patience.Chan():
		return false
	}
}

// sending notes an edition that is about to go out, and returns the newest that has.
func (qs *editQueues) sending(q *editQueue, edition int) int {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q.newest = max(q.newest, edition)
	return q.newest
}

// awaited reports whether another edit is yet to go out.
func (qs *editQueues) awaited(q *editQueue) bool {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return q.waiting > 0
}
