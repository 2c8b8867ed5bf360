package referee

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

const (
	// puzzleSlots limits the answers that are judged at once. Each takes milliseconds.
	puzzleSlots = 4
	// maxSlotWait is how long an answer waits for a slot. It leaves time to judge it and still reply within a second.
	maxSlotWait = 500 * time.Millisecond
)

// puzzles judges daily puzzles, and keeps each person's puzzle record.
// It does not use the search pool, so it never waits for the computer's turns.
type puzzles struct {
	*core
	slots *semaphore.Weighted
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
		var err error
		switch v, err = s.judge(ctx, daily, step, pit); {
		case err != nil:
			return p, err
		case v.Solved:
			return p.Solve(rules, date, now), nil
		case !v.Right:
			sofar, _ := daily.At(step) // judge has found it
			return p.Miss(rules, date, sofar.Moves()+strconv.Itoa(pit), now), nil
		}
		return p, nil
	})
	return sitting, daily, v, err
}

// Line is Answer for stepping through what follows a pit, and stores nothing. Pit 0 stands for the whole solution.
func (s *puzzles) Line(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date, step, pit int) (puzzle.Sitting, puzzle.Puzzle, puzzle.Verdict, error) {
	sitting, daily, err := s.Open(ctx, user, rules, date)
	if err != nil {
		return sitting, daily, puzzle.Verdict{}, err
	}
	if pit == 0 {
		return sitting, daily, daily.Revealed(), nil
	}
	v, err := s.judge(ctx, daily, step, pit)
	return sitting, daily, v, err
}

// judge checks that a pit can be played at a step, and judges it while it holds one of the slots.
func (s *puzzles) judge(ctx context.Context, daily puzzle.Puzzle, step, pit int) (puzzle.Verdict, error) {
	sofar, err := daily.At(step)
	if err != nil || !slices.Contains(sofar.Position().Legal(), pit) {
		return puzzle.Verdict{}, match.ErrNoPuzzle
	}
	wait, cancel := context.WithTimeout(ctx, maxSlotWait)
	defer cancel()
	if s.slots.Acquire(wait, 1) != nil {
		return puzzle.Verdict{}, match.ErrBusy
	}
	defer s.slots.Release(1)
	return daily.Judge(ctx, step, pit)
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
