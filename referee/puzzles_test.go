package referee

import (
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/semaphore"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
	"mancalabot/persistence/bolt"
)

func TestWhatNoButtonOfferedIsRefusedAndStoresNothing(t *testing.T) {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "db")))
	defer store.Close()
	s := New(store, clockwork.NewFakeClockAt(time.Date(2026, 3, 1, 23, 59, 0, 0, time.UTC)), slog.New(slog.DiscardHandler)).Puzzles
	refused := func(what string, err error) {
		t.Helper()
		if !errors.Is(err, match.ErrNoPuzzle) {
			t.Errorf("%s: got %v", what, err)
		}
	}
	for date, rules := range map[puzzle.Date]mancala.Rules{"2026-03-02": mancala.Kalah, "2026-01-04": mancala.Kalah, "2026-03-01": mancala.Oware} {
		_, _, err := s.Open(t.Context(), mt.Ann, rules, date)
		refused("open "+string(date), err)
		_, _, err = s.Reveal(t.Context(), mt.Ann, rules, date)
		refused("reveal "+string(date), err)
		_, _, _, err = s.Answer(t.Context(), mt.Ann, rules, date, 0, 1)
		refused("answer "+string(date), err)
	}
	_, _, _, err := s.Answer(t.Context(), mt.Ann, mancala.Kalah, s.Today(), 99, 1)
	refused("step 99", err)
	_, _, _, err = s.Answer(t.Context(), mt.Ann, mancala.Kalah, s.Today(), 0, 7)
	refused("pit 7", err)
	if _, _, err = s.Open(t.Context(), mt.Ann, mancala.Kalah, s.Today()); err != nil {
		t.Error(err)
	}
	mt.Same(t, "profile", mt.Must(store.Profile(t.Context(), mt.Ann)), prefs.Profile{User: mt.Ann})
}

func TestJudgingPastItsSlotsIsRefusedWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := mt.Must(puzzle.Daily(mancala.Kalah, puzzle.Epoch())).Position()
		slots, release := semaphore.NewWeighted(1), make(chan struct{})
		ask := func() error {
			_, err := judge(t.Context(), slots, p, p.Legal()[0], func() (puzzle.Verdict, error) { <-release; return puzzle.Verdict{}, nil })
			return err
		}
		go func() { _ = ask() }()
		synctest.Wait()
		began := time.Now()
		if err := ask(); !errors.Is(err, match.ErrBusy) || time.Since(began) >= time.Second {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
		close(release)
		if err := ask(); err != nil {
			t.Errorf("once a slot is free: %v", err)
		}
	})
}

func TestTheSolutionIsABestMoveEvenIfTheReviewWasWrong(t *testing.T) {
	g := mt.Must(puzzle.Daily(mancala.Kalah, puzzle.Epoch())).Solution()
	for _, preferred := range g.Start().Legal() {
		v := mt.Must(refereeWith(t, nil).Puzzles.Solution(t.Context(), mt.Ann, puzzle.Exercise{Game: g, Best: preferred}))
		mt.Same(t, "the solution's pit", v.Line.History()[0].Pit, g.History()[0].Pit)
	}
}

func TestOnePersonHoldsOneSlotForRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(nil, clockwork.NewRealClock(), slog.New(slog.DiscardHandler)).Puzzles
		e := puzzle.Exercise{Game: mancala.NewGame(mt.Must(mancala.Start(mancala.Kalah, 3, 1))), Best: 3}
		mt.Same(t, "taking the slots", s.retries.Acquire(t.Context(), retrySlots), nil)
		go func() { _, _ = s.Retry(t.Context(), mt.Ann, e, 3) }()
		synctest.Wait()
		_, err := s.Retry(t.Context(), mt.Ann, e, 3)
		mt.Same(t, "a second press", err, error(match.ErrStillThinking))
		s.retries.Release(retrySlots)
		synctest.Wait()
	})
}
