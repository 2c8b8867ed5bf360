package puzzle_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

func march(day, hour int) time.Time { return time.Date(2026, 3, day, hour, 0, 0, 0, time.UTC) }

func TestAStreakGrowsOnceADayAndLapsesWhenOneIsMissed(t *testing.T) {
	var p puzzle.Record
	for _, now := range []time.Time{march(1, 23), march(2, 0), march(2, 9), march(3, 23)} {
		p = p.Solve(mancala.Classic, puzzle.DateOf(now), now).Solve(mancala.Kalah, puzzle.DateOf(now), now)
		mt.Same(t, "streak", p.Streak.At(now), now.Day())
	}
	mt.Same(t, "late the next day", p.Streak.At(march(4, 23)), 3)
	mt.Same(t, "after a missed day", p.Streak.At(march(5, 0)), 0)
	mt.Same(t, "after solving the missed day's", p.Solve(mancala.Classic, "2026-03-04", march(5, 0)), p)
	mt.Same(t, "on a clock that is behind", p.Solve(mancala.Classic, "2026-03-02", march(2, 23)), p)
	mt.Same(t, "a new streak", p.Solve(mancala.Kalah, "2026-03-05", march(5, 0)).Streak, puzzle.Streak{Days: 1, Best: 3, Last: "2026-03-05"})
}

func TestAnAttemptCannotBeImproved(t *testing.T) {
	const rules, date = mancala.Kalah, "2026-03-01"
	now := march(1, 12)
	missed := puzzle.Record{}.Miss(rules, date, "41", now).Miss(rules, date, "1", now).Miss(rules, date, "41", now)
	solved := missed.Solve(rules, date, now)
	mt.Same(t, "tries", solved.Attempt(rules, date).Tries(), 3)
	mt.Same(t, "played again", solved.Miss(rules, date, "2", now).Reveal(rules, date, now).Solve(rules, date, now), solved)
	revealed := missed.Reveal(rules, date, now)
	mt.Same(t, "solved after the solution", revealed.Solve(rules, date, now), revealed)
	mt.Same(t, "the next day's tries", solved.Solve(rules, "2026-03-02", march(2, 1)).Attempt(rules, "2026-03-02").Tries(), 1)

	share := func(p puzzle.Record, channel match.ChannelID, want error) puzzle.Record {
		t.Helper()
		p, err := p.Share(rules, date, channel, puzzle.Epoch())
		if err == nil {
			p = p.Shared(rules, date, channel)
		}
		if !errors.Is(err, want) {
			t.Errorf("sharing in %v: got %v, want %v", channel, err, want)
		}
		return p
	}
	share(missed, 1, match.ErrNothingToShare)
	share(revealed, 1, match.ErrNothingToShare)
	solved = share(share(solved, 1, nil), 1, match.ErrSharedHere)
	share(share(share(solved, 2, nil), 3, nil), 4, match.ErrSharedEnough)
}

func TestImpossiblePuzzleRecordsAreInvalid(t *testing.T) {
	for _, p := range []puzzle.Record{
		{Streak: puzzle.Streak{Days: 2, Best: 1, Last: "2026-03-01"}},
		{Streak: puzzle.Streak{Days: 1, Best: 1, Last: "2026-02-30"}},
		{Kalah: puzzle.Attempt{Solved: true}},
		{Classic: puzzle.Attempt{Date: "2026-03-01", Solved: true, Revealed: true}},
	} {
		if (prefs.Profile{User: mt.Ann, Puzzles: p}).Validate() == nil {
			t.Errorf("%+v is valid", p)
		}
	}
}

func TestEveryRuleSetWithPuzzlesIsStoredUnderItsOwnName(t *testing.T) {
	now := puzzle.Epoch()
	for _, rules := range puzzle.Rules() {
		stored := mt.Must(json.Marshal(puzzle.Record{}.Reveal(rules, puzzle.DateOf(now), now)))
		mt.Same(t, "record", string(stored), `{"`+rules.String()+`":{"date":"2026-01-05","revealed":true}}`)
	}
}
