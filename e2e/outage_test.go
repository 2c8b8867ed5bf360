package e2e

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"mancalabot/persistence"
	"mancalabot/referee"
)

func TestStoreThatHangsIsAnOutageButACallerWhoIsLateIsNot(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.wait(time.Second)
	ref := referee.New(w.store, w.clock, slog.New(slog.DiscardHandler))

	late, cancel := context.WithTimeout(w.ctx, 0)
	defer cancel()
	w.store.beforeCommit(func(persistence.Change) error { return context.DeadlineExceeded })
	if err, health := ref.Redraw(late, g.id), ref.Health(w.ctx); err == nil || health != nil {
		t.Errorf("with no time left, got %v and health %v, want an error and good health", err, health)
	}
	if err, health := ref.Redraw(w.ctx, g.id), ref.Health(w.ctx); err == nil || health == nil {
		t.Errorf("with a store that uses up the time, got %v and health %v, want two errors", err, health)
	}
}
