package referee

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

const (
	// An answer to a daily puzzle is judged in milliseconds, but a retried mistake may need a search, so each has its own slots.
	dailySlots, retrySlots = 4, 2
	// maxSlotWait is how long an answer waits for a slot. It leaves time to judge it and still reply within a second.
	maxSlotWait = 500 * time.Millisecond
)

// puzzles judges daily puzzles and the mistakes that players retry from a review, and keeps each person's puzzle record.
// It does not use the search pool, so it never waits for the computer's turns.
type puzzles struct {
	*core
	daily, retries *semaphore.Weighted
	retrying       sync.Map // the users who hold a slot for a retry, or wait for one
}

// Today returns the date of the present puzzles.
func (s *puzzles) Today() puzzle.Date { return puzzle.DateOf(s.now()) }

// Streak returns a person's present streak of solved puzzles, and their best, in days.
func (s *puzzles) Streak(ctx context.Context, user match.UserID) (days, best int, _ error) {
	p, err := s.store.Profile(ctx, user)
	return p.Puzzles.Streak.At(s.now()), p.Puzzles.Streak.Best, err
}

// Open returns a day's puzzle. It stores nothing.
func (s *puzzles) Open(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.record(ctx, user, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, _ time.Time) (puzzle.Record, error) { return p, nil })
}

// Reveal returns a day's puzzle so that its solution can be shown. After that, solving it does not count.
func (s *puzzles) Reveal(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.record(ctx, user, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, now time.Time) (puzzle.Record, error) {
		return p.Reveal(rules, date, now), nil
	})
}

// Share records that the user's result is being posted in the act's channel, or refuses if it may not be.
func (s *puzzles) Share(ctx context.Context, act match.Act, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.record(ctx, act.User, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, now time.Time) (puzzle.Record, error) {
		return p.Share(rules, date, act.Channel, now)
	})
}

// Shared records that the post which Share allowed has arrived.
func (s *puzzles) Shared(ctx context.Context, act match.Act, rules mancala.Rules, date puzzle.Date) error {
	_, err := s.editProfile(ctx, act.User, func(p *prefs.Profile) error {
		p.Puzzles = p.Puzzles.Shared(rules, date, act.Channel)
		return nil
	})
	return err
}

// Answer judges the pit that a user chose at one step of a day's puzzle. The outcome is stored before it is returned.
func (s *puzzles) Answer(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date, step, pit int) (puzzle.Sitting, puzzle.Puzzle, puzzle.Verdict, error) {
	var v puzzle.Verdict
	sitting, daily, err := s.record(ctx, user, rules, date, func(daily puzzle.Puzzle, p puzzle.Record, now time.Time) (puzzle.Record, error) {
		sofar, err := daily.At(step)
		if err != nil {
			return p, match.ErrNoPuzzle
		}
		v, err = judge(ctx, s.daily, sofar.Position(), pit, func() (puzzle.Verdict, error) { return daily.Judge(ctx, step, pit) })
		switch {
		case err != nil:
			return p, err
		case v.Solved:
			return p.Solve(rules, date, now), nil
		case !v.Right:
			return p.Miss(rules, date, sofar.Moves()+strconv.Itoa(pit), now), nil
		}
		return p, nil
	})
	return sitting, daily, v, err
}

// Retry judges the pit that a user chose instead of a mistake that a review found. It stores nothing.
// A user has one judged at a time, so that nobody can hold every slot.
func (s *puzzles) Retry(ctx context.Context, user match.UserID, e puzzle.Exercise, pit int) (puzzle.Verdict, error) {
	if _, busy := s.retrying.LoadOrStore(user, true); busy {
		return puzzle.Verdict{}, match.ErrStillThinking
	}
	defer s.retrying.Delete(user)
	return judge(ctx, s.retries, e.Position(), pit, func() (puzzle.Verdict, error) { return e.Judge(ctx, pit) })
}

// Solution returns the verdict on a best move instead of a mistake. It tries the move that the review
// suggested first, and the other moves if a closer look shows that the review was wrong.
func (s *puzzles) Solution(ctx context.Context, user match.UserID, e puzzle.Exercise) (puzzle.Verdict, error) {
	v, err := s.Retry(ctx, user, e, e.Best)
	for _, pit := range e.Position().Legal() {
		if err == nil && !v.Right && pit != e.Best {
			v, err = s.Retry(ctx, user, e, pit)
		}
	}
	if err == nil && !v.Right { // some move must be best, so the searches ran out of time
		err = match.ErrBusy
	}
	return v, err
}

// judge checks that a pit can be played, and then calls verdict while it holds one of the slots.
func judge(ctx context.Context, slots *semaphore.Weighted, p mancala.Position, pit int, verdict func() (puzzle.Verdict, error)) (puzzle.Verdict, error) {
	if _, _, err := p.Play(pit); err != nil {
		return puzzle.Verdict{}, match.ErrNoPuzzle
	}
	wait, cancel := context.WithTimeout(ctx, maxSlotWait)
	defer cancel()
	if slots.Acquire(wait, 1) != nil {
		return puzzle.Verdict{}, match.ErrBusy
	}
	defer slots.Release(1)
	return verdict()
}

// record looks up a day's puzzle and applies a step to the user's puzzle record, which it saves if it changed.
func (s *puzzles) record(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date,
	step func(puzzle.Puzzle, puzzle.Record, time.Time) (puzzle.Record, error),
) (puzzle.Sitting, puzzle.Puzzle, error) {
	now := s.now()
	daily, err := puzzle.Daily(rules, date.Start())
	if date < puzzle.DateOf(puzzle.Epoch()) || date > puzzle.DateOf(now) || errors.Is(err, puzzle.ErrNoPuzzles) {
		err = match.ErrNoPuzzle
	}
	if err != nil {
		return puzzle.Sitting{}, puzzle.Puzzle{}, err
	}
	profile, err := s.editProfile(ctx, user, func(p *prefs.Profile) (err error) {
		p.Puzzles, err = step(daily, p.Puzzles, now)
		return err
	})
	return profile.Sitting(rules, date, now), daily, err
}
