package computer

import (
	"context"
	"errors"
	"sync"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala/engine"
)

// askTime bounds a hint or review, with its wait, so that the reply is there within 10 s.
const askTime = 9 * time.Second

// Hint finds the user's best move in their game against the computer.
func (s *Service) Hint(ctx context.Context, act match.Act) (m match.Match, advice engine.Advice, err error) {
	switch m, err = s.games.Seated(ctx, act); {
	case errors.Is(err, match.ErrNoGame):
		return m, advice, match.ErrNothingToHint
	case err != nil:
		return m, advice, err
	case !m.Has(match.Computer):
		return m, advice, match.ErrNoHints
	case m.ComputerToMove():
		return m, advice, match.ErrNotYourTurn
	}
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	err = s.pool.ask(ctx, act.User, func() (err error) {
		advice, err = engine.Advise(ctx, m.Game.Game)
		return err
	})
	return m, advice, err
}

// Review analyses a finished game: the one given, or else the user's last in the channel.
func (s *Service) Review(ctx context.Context, act match.Act, id match.ID) (m match.Match, report engine.Report, err error) {
	if m, err = s.games.Finished(ctx, act, id); err != nil {
		return m, report, err
	}
	var known bool
	if report, known = s.reports.get(m.ID); known {
		return m, report, nil
	}
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	err = s.pool.ask(ctx, act.User, func() (err error) {
		if report, known = s.reports.get(m.ID); known { // the opponent asked just before
			return nil
		}
		if report, err = engine.Review(ctx, m.Game.Game); err == nil {
			s.reports.add(m.ID, report)
		}
		return err
	})
	return m, report, err
}

// reports keeps the latest reviews, since both players tend to ask. The zero value is ready to use.
type reports struct {
	mu     sync.Mutex
	recent [32]struct {
		match  match.ID
		report engine.Report
	}
	next int
}

func (rs *reports) get(id match.ID) (engine.Report, bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, kept := range rs.recent {
		if kept.match == id {
			return kept.report, true
		}
	}
	return engine.Report{}, false
}

func (rs *reports) add(id match.ID, report engine.Report) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.recent[rs.next].match, rs.recent[rs.next].report = id, report
	rs.next = (rs.next + 1) % len(rs.recent)
}
