package computer_test

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
	"mancalabot/persistence/bolt"
	"mancalabot/referee"
)

func TestPuzzlesAndRetriesAreJudgedWhileThePoolIsFull(t *testing.T) {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "db")))
	defer store.Close()
	r := referee.New(store, clockwork.NewFakeClockAt(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)), slog.New(slog.DiscardHandler))
	if r.Computer.Fill() == 0 {
		t.Fatal("the pool had no place to fill")
	}
	daily := mt.Must(puzzle.Daily(mancala.Kalah, r.Puzzles.Today().Start()))
	best := daily.Solution().History()[0].Pit
	for _, pit := range daily.Position().Legal() {
		if _, _, v, err := r.Puzzles.Answer(t.Context(), mt.Ann, mancala.Kalah, r.Puzzles.Today(), 0, pit); err != nil || v.Right != (pit == best) {
			t.Errorf("pit %d in the puzzle: right = %v, %v", pit, v.Right, err)
		}
	}
	if v, err := r.Puzzles.Retry(t.Context(), puzzle.Exercise{Game: daily.Solution(), Best: best}, best); err != nil || !v.Right {
		t.Errorf("the retry: right = %v, %v", v.Right, err)
	}
}
