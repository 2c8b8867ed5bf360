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
		s, daily := &puzzles{slots: semaphore.NewWeighted(1)}, mt.Must(puzzle.Daily(mancala.Kalah, puzzle.Epoch()))
		pit, began := daily.Position().Legal()[0], time.Now()
		mt.Same(t, "taking the slot", s.slots.Acquire(t.Context(), 1), nil)
		_, err := s.judge(t.Context(), daily, 0, pit)
		mt.Same(t, "while it is taken", err, error(match.ErrBusy))
		mt.Same(t, "the wait", time.Since(began), maxSlotWait)
		s.slots.Release(1)
		mt.Must(s.judge(t.Context(), daily, 0, pit))
	})
}
