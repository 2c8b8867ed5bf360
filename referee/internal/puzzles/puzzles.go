// Package puzzles owns the judging of puzzles and retried mistakes, and what a daily puzzle adds to a person's record.
package puzzles

import (
	"context"
	"errors"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

const (
	// A daily answer takes milliseconds and a retry may search, so each has its own places.
	dailyPlaces, retryPlaces = 4, 2
	// maxWait leaves time to judge, and still to answer within a second.
	maxWait = 500 * time.Millisecond
)

// Service judges answers. It shares nothing with the computer's searches, so it never waits for them.
type Service struct {
	steps          *steps.Runner
	daily, retries *semaphore.Weighted
}

// New returns the service.
func New(runner *steps.Runner) *Service {
	return &Service{steps: runner, daily: semaphore.NewWeighted(dailyPlaces), retries: semaphore.NewWeighted(retryPlaces)}
}

// Today returns the date of the present puzzles.
func (s *Service) Today() puzzle.Date { return puzzle.DateOf(s.steps.Now()) }

// Streak returns a person's streak as it stands, and their best.
func (s *Service) Streak(ctx context.Context, user match.UserID) (days, best int, _ error) {
	p, err := s.steps.Store.Profile(ctx, user)
	return p.Puzzles.Streak.At(s.steps.Now()), p.Puzzles.Streak.Best, err
}

// Open returns a day's puzzle. It stores nothing.
func (s *Service) Open(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.note(ctx, user, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, _ time.Time) (puzzle.Record, error) { return p, nil })
}

// Reveal returns a day's puzzle for its solution to be shown, after which solving it does not count.
func (s *Service) Reveal(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.note(ctx, user, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, now time.Time) (puzzle.Record, error) {
		return p.Reveal(rules, date, now), nil
	})
}

// Share allows a result to be posted in the act's channel, or refuses.
func (s *Service) Share(ctx context.Context, act match.Act, rules mancala.Rules, date puzzle.Date) (puzzle.Sitting, puzzle.Puzzle, error) {
	return s.note(ctx, act.User, rules, date, func(_ puzzle.Puzzle, p puzzle.Record, _ time.Time) (puzzle.Record, error) {
		return p.Share(rules, date, act.Channel)
	})
}

// Answer judges a pit at one step of a day's puzzle. The outcome is stored before it is returned.
func (s *Service) Answer(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date, step, pit int) (puzzle.Sitting, puzzle.Puzzle, puzzle.Verdict, error) {
	var v puzzle.Verdict
	sitting, daily, err := s.note(ctx, user, rules, date, func(daily puzzle.Puzzle, p puzzle.Record, now time.Time) (puzzle.Record, error) {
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
		default:
			return p, nil
		}
	})
	return sitting, daily, v, err
}

// Retry judges a pit in place of a mistake. It stores nothing.
func (s *Service) Retry(ctx context.Context, e puzzle.Exercise, pit int) (puzzle.Verdict, error) {
	return judge(ctx, s.retries, e.Position(), pit, func() (puzzle.Verdict, error) { return e.Judge(ctx, pit) })
}

// Solution judges a best move in place of a mistake: the review's, unless its estimate is now proved wrong.
func (s *Service) Solution(ctx context.Context, e puzzle.Exercise) (puzzle.Verdict, error) {
	v, err := s.Retry(ctx, e, e.Best)
	for _, pit := range e.Position().Legal() {
		if err == nil && !v.Right && pit != e.Best {
			v, err = s.Retry(ctx, e, pit)
		}
	}
	if err == nil && !v.Right { // the searches ran out of time before they agreed
		err = match.ErrBusy
	}
	return v, err
}

func judge(ctx context.Context, places *semaphore.Weighted, p mancala.Position, pit int, verdict func() (puzzle.Verdict, error)) (puzzle.Verdict, error) {
	if _, _, err := p.Play(pit); err != nil {
		return puzzle.Verdict{}, match.ErrNoPuzzle
	}
	wait, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	if places.Acquire(wait, 1) != nil {
		return puzzle.Verdict{}, match.ErrBusy
	}
	defer places.Release(1)
	return verdict()
}

// note takes a step in a person's record of a day's puzzle, and commits it if it made a difference.
func (s *Service) note(ctx context.Context, user match.UserID, rules mancala.Rules, date puzzle.Date,
	take func(puzzle.Puzzle, puzzle.Record, time.Time) (puzzle.Record, error),
) (puzzle.Sitting, puzzle.Puzzle, error) {
	now := s.steps.Now()
	daily, err := puzzle.Daily(rules, date.Start())
	if date < puzzle.DateOf(puzzle.Epoch()) || date > puzzle.DateOf(now) || errors.Is(err, puzzle.ErrNoPuzzles) {
		err = match.ErrNoPuzzle
	}
	if err != nil {
		return puzzle.Sitting{}, puzzle.Puzzle{}, err
	}
	profile, err := steps.Retry(func() (prefs.Profile, error) {
		before, err := s.steps.Store.Profile(ctx, user)
		if err != nil {
			return before, err
		}
		after := before
		if after.Puzzles, err = take(daily, before.Puzzles, now); err != nil || after == before {
			return before, err
		}
		return after, s.steps.Store.Commit(ctx, persistence.Change{Put: persistence.Records{Profiles: []prefs.Profile{after}}})
	})
	return profile.Sitting(rules, date, now), daily, err
}
