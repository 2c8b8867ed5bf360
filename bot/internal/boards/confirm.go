package boards

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"mancalabot/internal/match"
)

const (
	// confirmationDelay is how long a confirmation waits in memory before it is saved. In a quick game the next move
	// comes sooner, and the confirmation never needs a commit. The delay is well under [match.ReplyTime], after which
	// the board would be redrawn.
	confirmationDelay = 4 * time.Second
	// saveOnStopTime is how long a stopping bot spends saving its confirmations. Losing one costs only a needless
	// redraw.
	saveOnStopTime = time.Second
)

// confirmations holds the newest confirmation of each match, until it is saved.
type confirmations struct {
	mu      sync.Mutex
	byMatch map[match.ID]confirmation
}

// confirmation says that Discord has accepted a board showing an edition of a match. Until that is saved, the stored
// match says that the board may need redrawing.
type confirmation struct {
	edition int
	at      time.Time
}

// confirm remembers that m's board now shows m, if the stored match is waiting to hear that.
func (s *Service) confirm(m match.Match) {
	if m.Display.ShowBy.IsZero() && !m.Display.Unseen {
		return
	}
	cs := &s.confirmations
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.byMatch == nil {
		cs.byMatch = map[match.ID]confirmation{}
	}
	if m.Display.Edition > cs.byMatch[m.ID].edition {
		cs.byMatch[m.ID] = confirmation{m.Display.Edition, s.Clock.Now()}
	}
}

// Waiting lists the matches that need [Service.Deliver] for a reason that only this process knows: a confirmation
// should be saved by now, or a watch has started.
func (s *Service) Waiting() []match.ID {
	now := s.Clock.Now()
	return append(s.confirmations.until(now.Add(-confirmationDelay)), s.watches.keys(now, func(w watch) bool { return !now.Before(w.from) })...)
}

// until lists the matches with a confirmation from t or earlier.
func (cs *confirmations) until(t time.Time) (ids []match.ID) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	for id, c := range cs.byMatch {
		if !c.at.After(t) {
			ids = append(ids, id)
		}
	}
	return ids
}

// saveConfirmation stores the match's confirmation, if there is one.
func (s *Service) saveConfirmation(ctx context.Context, id match.ID) error {
	s.confirmations.mu.Lock()
	c, ok := s.confirmations.byMatch[id]
	delete(s.confirmations.byMatch, id)
	s.confirmations.mu.Unlock()
	if !ok {
		return nil
	}
	_, _, err := s.Games.IfDue(ctx, id, func(m match.Match, _ time.Time) (match.Match, bool) {
		return m.Outbox().Shown(c.edition), m.Display.Edition == c.edition && (m.Display.Unseen || !m.Display.ShowBy.IsZero())
	})
	return err
}

// SaveConfirmations saves all confirmations as the bot stops, so that the next start does not redraw boards that are
// up to date.
func (s *Service) SaveConfirmations(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveOnStopTime)
	defer cancel()
	var saving errgroup.Group
	saving.SetLimit(2 * maxBackground)
	for _, id := range s.confirmations.until(s.Clock.Now()) {
		if ctx.Err() == nil {
			saving.Go(func() error { return s.saveConfirmation(ctx, id) })
		}
	}
	if err := saving.Wait(); err != nil {
		s.Log.Debug("some boards will be redrawn at the next start", "err", err)
	}
}
