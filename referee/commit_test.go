package referee

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/awaited"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/tournament"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

// hookedStore calls before ahead of each commit, and fails the commit if it returns an error.
type hookedStore struct {
	persistence.Store
	before func() error
}

func (s *hookedStore) Commit(ctx context.Context, change persistence.Change) error {
	if err := s.before(); err != nil {
		return err
	}
	return s.Store.Commit(ctx, change)
}

// healthyReferee returns a referee whose store holds one game between Ann and Bob.
func healthyReferee(t *testing.T) (*Referee, *hookedStore, match.Match) {
	store := &hookedStore{mt.Must(bolt.Open(filepath.Join(t.TempDir(), "db"))), func() error { return nil }}
	t.Cleanup(func() { _ = store.Close() })
	game := mt.Setup{}.Playing("")
	mt.Same(t, "storing a game", store.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: []match.Match{game}}}), nil)
	r := New(store, clockwork.NewFakeClockAt(mt.Now), slog.New(slog.DiscardHandler))
	mt.Must(r.Uptime.Pulse(t.Context()))
	mt.Same(t, "health at first", r.Uptime.Health(t.Context()), nil)
	return r, store, game
}

func openTournament(ctx context.Context, r *Referee, id match.ID) error {
	act := match.Act{ID: id, Guild: mt.Guild, Channel: 77, User: mt.Cy}
	_, err := r.Tournaments.Open(ctx, act, "Cy", match.Terms{Start: mt.Setup{}.Playing("").Game.Start(), Clock: "1d"})
	return err
}

// changes are things that a user can ask for, other than a step in a match.
var changes = map[string]func(context.Context, *Referee) error{
	"a user's setting": func(ctx context.Context, r *Referee) error {
		_, err := r.Players.Configure(ctx, mt.Cy, func(p *prefs.Profile) { p.Plain = true })
		return err
	},
	"a server's reset": func(ctx context.Context, r *Referee) error { return r.Ladders.Reset(ctx, mt.Guild, 0) },
	"a puzzle": func(ctx context.Context, r *Referee) error {
		_, _, err := r.Puzzles.Reveal(ctx, mt.Cy, mancala.Kalah, puzzle.DateOf(mt.Now))
		return err
	},
	"a tournament": func(ctx context.Context, r *Referee) error { return openTournament(ctx, r, 900) },
	"forget":       func(ctx context.Context, r *Referee) error { return r.Players.Forget(ctx, mt.Cy) },
}

func TestNothingIsSavedForAReplyThatIsTooLate(t *testing.T) {
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			r, store, _ := healthyReferee(t)
			store.before = func() error { t.Error("a commit was made"); return nil }
			if err := change(awaited.With(t.Context(), func() bool { return false }), r); !errors.Is(err, awaited.ErrTooLate) {
				t.Errorf("got %v, want %v", err, awaited.ErrTooLate)
			}
			mt.Same(t, "health", r.Uptime.Health(t.Context()), nil)
		})
	}
}

func TestAnyFailedSaveIsAnOutageUntilOneSucceeds(t *testing.T) {
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			r, store, _ := healthyReferee(t)
			diskFull := errors.New("disk full")
			store.before = func() error { return diskFull }
			if err, health := change(t.Context(), r), r.Uptime.Health(t.Context()); !errors.Is(err, diskFull) || health == nil {
				t.Errorf("got %v and health %v, want two errors", err, health)
			}
			store.before = func() error { return nil }
			mt.Same(t, "the second try", change(t.Context(), r), nil)
			mt.Same(t, "health afterwards", r.Uptime.Health(t.Context()), nil)
		})
	}
}

func TestARefusalByTheStoreIsNoOutage(t *testing.T) {
	for _, refusal := range []error{persistence.ErrConflict, persistence.ErrChannelTaken, persistence.SeatTakenError{User: mt.Cy}} {
		r, store, _ := healthyReferee(t)
		store.before = func() error { return refusal }
		mt.Same(t, "refused", openTournament(t.Context(), r, 900) != nil, true)
		mt.Same(t, "health after "+refusal.Error(), r.Uptime.Health(t.Context()), nil)
	}
}

func TestASecondTournamentInAChannelIsRefused(t *testing.T) {
	r, _, _ := healthyReferee(t)
	mt.Same(t, "the first", openTournament(t.Context(), r, 900), nil)
	mt.Same[error](t, "the second", openTournament(t.Context(), r, 901), tournament.ErrOneAtATime)
}

// lateAfterOneCommit returns the context of an interaction that becomes too late, as the bot signals it, during its first commit.
func lateAfterOneCommit(t *testing.T, store *hookedStore) context.Context {
	work, giveUp := context.WithCancelCause(t.Context())
	inner := store.Store
	store.Store = afterCommit{inner, func() { giveUp(awaited.ErrTooLate) }}
	return awaited.With(work, func() bool { return work.Err() == nil })
}

type afterCommit struct {
	persistence.Store
	then func()
}

func (s afterCommit) Commit(ctx context.Context, change persistence.Change) error {
	defer s.then()
	return s.Store.Commit(ctx, change)
}

func TestAForgetThatHasBegunIsFinishedHoweverLate(t *testing.T) {
	r, store, _ := healthyReferee(t)
	mt.Same(t, "forgetting", r.Players.Forget(lateAfterOneCommit(t, store), mt.Ann), nil)
	mt.Same(t, "servers that know the user", len(mt.Must(store.Guilds(t.Context(), mt.Ann))), 0)
}

func TestASavedSettingReachesGamesHoweverLate(t *testing.T) {
	r, store, game := healthyReferee(t)
	_, err := r.Players.Configure(lateAfterOneCommit(t, store), mt.Ann, func(p *prefs.Profile) { p.Plain = true })
	mt.Same(t, "configuring", err, nil)
	mt.Same(t, "the board is plain", mt.Must(r.Games.Get(t.Context(), game.ID)).Plain(), true)
}

func TestWorkThatIgnoresLatenessStillStopsForAShutdownOrDeadline(t *testing.T) {
	stopped, shutDown := context.WithCancel(t.Context())
	shutDown()
	expired, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for _, ctx := range []context.Context{stopped, expired} {
		work, cancel := evenIfLate(ctx)
		<-work.Done()
		mt.Same(t, "ended for the same reason", errors.Is(work.Err(), ctx.Err()), true)
		cancel()
	}
}
