package e2e

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
	"mancalabot/referee"
)

func TestStoreThatHangsIsAnOutageButACallerWhoIsLateIsNot(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.wait(time.Second)
	ref := referee.New(w.store, w.clock, slog.New(slog.DiscardHandler))

	redraw := func(ctx context.Context) error {
		_, err := ref.Games.Update(ctx, g.id, func(m match.Match, _ time.Time) (match.Match, error) { return m.Stale(), nil })
		return err
	}

	late, cancel := context.WithTimeout(w.ctx, 0)
	defer cancel()
	w.store.beforeCommit(func(persistence.Change) error { return context.DeadlineExceeded })
	if err, health := redraw(late), ref.Uptime.Health(w.ctx); err == nil || health != nil {
		t.Errorf("with no time left, got %v and health %v, want an error and good health", err, health)
	}
	if err, health := redraw(w.ctx), ref.Uptime.Health(w.ctx); err == nil || health == nil {
		t.Errorf("with a store that uses up the time, got %v and health %v, want two errors", err, health)
	}
}
