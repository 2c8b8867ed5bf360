package steps

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

// Tournament returns a tournament as it is stored.
func (r *Runner) Tournament(ctx context.Context, id match.ID) (tournament.Tournament, error) {
	t, err := r.Store.Tournament(ctx, id)
	if errors.Is(err, persistence.ErrDamaged) {
		r.Log.Error("a tournament cannot be read", "tournament", id, "err", err)
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return t, tournament.ErrUnknown
	}
	return t, err
}

// UpdateTournament applies a step to a stored tournament. If its card has lapsed, that comes first.
func (r *Runner) UpdateTournament(ctx context.Context, id match.ID, take tournament.Step) (tournament.Tournament, error) {
	return Retry(func() (tournament.Tournament, error) {
		t, err := r.Tournament(ctx, id)
		if err != nil {
			return t, err
		}
		if lapsed, ok := t.Expire(r.Now()); ok {
			if t, err = r.CommitTournament(ctx, lapsed, persistence.Records{}); err != nil {
				return t, err
			}
		}
		switch next, err := take(t, r.Now()); {
		case errors.Is(err, match.ErrNoChange):
			return t, nil
		case err != nil:
			return t, err
		default:
			return r.CommitTournament(ctx, next, persistence.Records{})
		}
	})
}

// CommitTournament stores a tournament, with any other records that go with it.
func (r *Runner) CommitTournament(ctx context.Context, t tournament.Tournament, with persistence.Records) (tournament.Tournament, error) {
	with.Tournaments = []tournament.Tournament{t}
	if err := r.Store.Commit(ctx, persistence.Change{Put: with}); err != nil {
		return t, err
	}
	t.Revision++
	r.Expect(t.DueAt())
	return t, nil
}

// toldOfEnd returns the tournament that a game's end changes, if any: its own, or one that may be waiting for its players.
func (r *Runner) toldOfEnd(ctx context.Context, m match.Match, now time.Time) (_ []tournament.Tournament, err error) {
	var t tournament.Tournament
	if m.Tournament != 0 {
		t, err = r.Store.Tournament(ctx, m.Tournament)
	} else if t, err = r.Store.LiveTournament(ctx, m.Guild, m.Channel); err == nil && !slices.ContainsFunc(m.People(), t.Has) {
		return nil, nil
	}
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []tournament.Tournament{t.Ended(m, now)}, nil
}
