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
	// maxEditWait is how long an edit waits for the one before it to finish. After that it is sent anyway.
	maxEditWait = 750 * time.Millisecond
	// maxCatchUps limits the extra edits that one call of inOrder makes to show moves that came after its own.
	maxCatchUps = 3
)

// inOrder shows a match on its board by calling edit, and makes sure that the board ends up on the newest move.
//
// Edits sent together can reach Discord in any order, so the edits of one match take turns. That is not enough when
// one stops waiting, or another process is editing too. So the last edit in the queue reads the match again
// afterwards, and edits once more if there is a newer edition.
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
		if err != nil || s.edits.hasWaiting(q) || !catchUp() {
			break
		}
		s.edits.sending(q, m.Display.Edition)
		err = edit(msg)
	}
	if err == nil && board == m.Display.Message {
		s.confirm(m)
	}
	return err
}

// editQueues has a queue for each match whose board is being edited. The zero value is ready to use.
type editQueues struct {
	mu   sync.Mutex
	open map[match.ID]*editQueue
}

type editQueue struct {
	turn    chan struct{} // holds a value while an edit has its turn
	users   int           // edits that are running or waiting
	waiting int           // edits that are waiting for their turn
	newest  int           // the highest edition sent so far
}

// enter joins a match's queue and waits for its turn, for at most maxEditWait. The caller must call leave when its
// edit is done.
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
	timeout := clock.NewTimer(maxEditWait)
	defer timeout.Stop()
	select {
	case q.turn <- struct{}{}:
		return true
	case <-timeout.Chan():
		return false
	}
}

// sending records that an edition is about to be sent, and returns the highest edition sent so far.
func (qs *editQueues) sending(q *editQueue, edition int) int {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q.newest = max(q.newest, edition)
	return q.newest
}

// hasWaiting reports whether another edit is waiting in the queue.
func (qs *editQueues) hasWaiting(q *editQueue) bool {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return q.waiting > 0
}
