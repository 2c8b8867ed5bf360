package boards

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"mancalabot/internal/match"
)

const (
	// receiptDelay is how long a receipt is kept in memory. In live play the next move comes sooner, and
	// spares the commit. It is well short of the time after which any replica would redraw the board.
	receiptDelay = 4 * time.Second
	// lastReceiptsTime is what a stopping bot spends on its receipts. One that is lost costs a redraw.
	lastReceiptsTime = time.Second
)

// receipts are the replies known to have shown a step, which the store has yet to hear of.
type receipts struct {
	mu      sync.Mutex
	byMatch map[match.ID]receipt
}

type receipt struct {
	edition int
	at      time.Time
}

// shown notes that a reply has put m on its board.
func (s *Service) shown(m match.Match) {
	if m.Display.ShowBy.IsZero() && !m.Display.Unseen {
		return
	}
	rs := &s.receipts
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.byMatch == nil {
		rs.byMatch = map[match.ID]receipt{}
	}
	if m.Display.Edition > rs.byMatch[m.ID].edition {
		rs.byMatch[m.ID] = receipt{m.Display.Edition, s.Clock.Now()}
	}
}

// Waiting lists the matches whose receipts should be stored by now, and those with a lookout.
func (s *Service) Waiting() []match.ID {
	now := s.Clock.Now()
	return append(s.receipts.until(now.Add(-receiptDelay)), s.lookouts.keys(now, func(l lookout) bool { return !now.Before(l.from) })...)
}

// until lists the matches with a receipt from t or earlier.
func (rs *receipts) until(t time.Time) (ids []match.ID) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for id, receipt := range rs.byMatch {
		if !receipt.at.After(t) {
			ids = append(ids, id)
		}
	}
	return ids
}

// saveReceipt stores the match's receipt, if there is one.
func (s *Service) saveReceipt(ctx context.Context, id match.ID) error {
	s.receipts.mu.Lock()
	receipt, ok := s.receipts.byMatch[id]
	delete(s.receipts.byMatch, id)
	s.receipts.mu.Unlock()
	if !ok {
		return nil
	}
	_, _, err := s.Games.IfDue(ctx, id, func(m match.Match, _ time.Time) (match.Match, bool) {
		return m.Outbox().Shown(receipt.edition), m.Display.Edition == receipt.edition && (m.Display.Unseen || !m.Display.ShowBy.IsZero())
	})
	return err
}

// SaveReceipts spares the next start from redrawing boards that are right.
func (s *Service) SaveReceipts(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastReceiptsTime)
	defer cancel()
	var saving errgroup.Group
	saving.SetLimit(2 * maxBackground)
	for _, id := range s.receipts.until(s.Clock.Now()) {
		if ctx.Err() == nil {
			saving.Go(func() error { return s.saveReceipt(ctx, id) })
		}
	}
	if err := saving.Wait(); err != nil {
		s.Log.Debug("some boards will be redrawn at the next start", "err", err)
	}
}
