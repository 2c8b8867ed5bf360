package referee

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
	"mancalabot/persistence/bolt"
)

func TestPuzzlesAndRetriesAreJudgedWhileThePoolIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "db")))
		defer store.Close()
		r := New(store, clockwork.NewFakeClockAt(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)), slog.New(slog.DiscardHandler))
		ask := func(user match.UserID) error {
			return r.Computer.pool.Ask(t.Context(), user, func(context.Context) error { <-t.Context().Done(); return nil })
		}
		for user := range match.UserID(20) {
			go func() { _ = ask(user) }()
		}
		synctest.Wait()
		mt.Same[error](t, "one more search", ask(99), match.ErrBusy)
		daily := mt.Must(puzzle.Daily(mancala.Kalah, r.Puzzles.Today().Start()))
		best := daily.Solution().History()[0].Pit
		for _, pit := range daily.Position().Legal() {
			if _, _, v, err := r.Puzzles.Answer(t.Context(), mt.Ann, mancala.Kalah, r.Puzzles.Today(), 0, pit); err != nil || v.Right != (pit == best) {
				t.Errorf("pit %d in the puzzle: right = %v, %v", pit, v.Right, err)
			}
		}
		if v, err := r.Puzzles.Retry(t.Context(), mt.Ann, puzzle.Exercise{Game: daily.Solution(), Best: best}, best); err != nil || !v.Right {
			t.Errorf("the retry: right = %v, %v", v.Right, err)
		}
	})
}
