package referee

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// games reads matches and applies steps to them. A method that refuses also returns the match concerned, if there is one.
type games struct{ *core }

// Get returns a match, with its deadline extended by any time that the bot has been down.
func (g *games) Get(ctx context.Context, id match.ID) (match.Match, error) { return g.load(ctx, id) }

// Update applies a step to a stored match. If the clock has run out, the timeout is applied first.
func (g *games) Update(ctx context.Context, id match.ID, step match.Step) (match.Match, error) {
	return update(ctx, g.core, g, id, step)
}

// Own returns one of the user's matches, if it can be reached from where the act was done.
func (g *games) Own(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	m, err := g.Get(ctx, id)
	switch {
	case err != nil:
		return m, err
	case !m.Has(act.User):
		return m, match.ErrNotPlayer
	case !act.Reaches(m):
		return match.Match{}, match.ErrUnknownGame
	}
	return m, nil
}

// Act applies a step that a user asked for. If Discord delivers the interaction twice, the second succeeds and changes nothing.
func (g *games) Act(ctx context.Context, act match.Act, id match.ID, step match.Step) (match.Match, error) {
	return g.Update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		switch {
		case !act.Reaches(m):
			return m, match.ErrUnknownGame
		case m.LastAct == act.ID:
			return m, match.ErrNoChange
		case act.Message != 0 && m.Superseded(act.Message):
			return m, match.ErrOutdated
		}
		next, err := step(m, now)
		if next.Display.Edition != m.Display.Edition && !next.Display.Redraw {
			next = next.Outbox().AwaitReply(now)
		}
		return next.Outbox().Acted(act, now), err
	})
}

// ActSeated is Act for the user's game in the channel. It refuses a command that was sent before that game was made.
func (g *games) ActSeated(ctx context.Context, act match.Act, step match.Step) (match.Match, error) {
	m, err := g.Latest(ctx, act)
	if err != nil {
		return m, err
	}
	if m.Over() && m.LastAct != act.ID {
		return match.Match{}, match.ErrNoGame
	}
	return g.Act(ctx, act, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		if m.Predates(act) {
			return m, match.ErrOutdated
		}
		return step(m, now)
	})
}

// IfDue applies a step only if the step reports that it is due. When several processes try at once, only one gets true.
func (g *games) IfDue(ctx context.Context, id match.ID, step func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error) {
	var due bool
	m, err := g.Update(ctx, id, func(m match.Match, now time.Time) (match.Match, error) {
		m, due = step(m, now)
		if !due {
			return m, match.ErrNoChange
		}
		return m, nil
	})
	return m, due && err == nil, err
}

// Showing records that the reply to an act will show a match, although no step was taken.
// If that cannot be saved it returns m unchanged, so that the board can still be shown.
func (g *games) Showing(ctx context.Context, act match.Act, m match.Match) match.Match {
	seen, err := g.Update(ctx, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		return m.Located(act).Outbox().SeenBy(act.User, now).Outbox().CatchUp(now), nil
	})
	if err != nil {
		return m
	}
	return seen
}

// updateAll applies a step to all of a user's matches at one stage, in every server.
func (g *games) updateAll(ctx context.Context, user match.UserID, stage match.Stage, step match.Step) error {
	guilds, err := g.store.Guilds(ctx, user)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		found, err := g.matchesOf(ctx, guild, user, stage)
		if err != nil {
			return err
		}
		for _, m := range found {
			if _, err := g.Update(ctx, m.ID, step); ignore(err, match.ErrUnknownGame) != nil {
				return err
			}
		}
	}
	return nil
}

func (g *games) load(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := g.store.Match(ctx, id)
	if g.missing(err, "match", id) {
		return m, match.ErrUnknownGame
	} else if err != nil {
		return m, err
	}
	return g.credit(ctx, m)
}

// credit extends a match's deadline by the time that the bot has been down since it was saved.
func (g *games) credit(ctx context.Context, m match.Match) (match.Match, error) {
	down, err := g.uptime.Downtime(ctx, m)
	return m.Credit(down), err
}

func (g *games) expire(ctx context.Context, m match.Match, now time.Time) (match.Match, error) {
	expired, ok := m.Expire(now)
	if !ok {
		return m, nil
	}
	if err := g.uptime.ConfirmDeadline(ctx, m); err != nil {
		return m, err
	}
	return g.save(ctx, m, expired)
}

// save commits a step. If the step ends the game, the ratings, monthly scores and tournament change in the same commit.
func (g *games) save(ctx context.Context, before, m match.Match) (_ match.Match, err error) {
	var with persistence.Records
	if m.Scored() != before.Scored() {
		if m, with.Players, err = g.settle(ctx, m); err != nil {
			return m, fmt.Errorf("settle: %w", err)
		}
		if with.Scores, err = g.enterScores(ctx, m); err != nil {
			return m, fmt.Errorf("score: %w", err)
		}
	}
	if before.Stage == match.Challenged && m.Stage == match.Playing {
		if with.Players, err = g.admit(ctx, m, m.Invited()); err != nil {
			return m, err
		}
	}
	if before.Stage == match.Playing && m.Over() && m.Tournament != 0 {
		if with.Tournaments, err = g.tournamentAfter(ctx, m); err != nil {
			return m, fmt.Errorf("tell the tournament: %w", err)
		}
	}
	return g.put(ctx, m, with)
}

// put commits a match together with other records, and returns it with its new revision.
func (g *games) put(ctx context.Context, m match.Match, with persistence.Records) (match.Match, error) {
	with.Matches = append([]match.Match{m}, with.Matches...)
	if err := g.commit(ctx, persistence.Change{Put: with}); err != nil {
		return m, err
	}
	m.Revision++
	return m, nil
}

// prepare fills in what a new or just accepted match needs from the store: the players' settings once it is
// being played, the downtime from which its clock counts, and whether the pair may play another rated game today.
func (g *games) prepare(ctx context.Context, m match.Match) (_ match.Match, err error) {
	if m.Stage == match.Playing {
		for _, user := range m.People() {
			profile, err := g.store.Profile(ctx, user)
			if err != nil {
				return m, err
			}
			m = profile.Apply(m)
		}
	}
	if m.Credited, err = g.uptime.Downtime(ctx, m); err != nil {
		return m, err
	}
	return g.limitRated(ctx, m)
}

// limitRated makes a match unrated if its two players have reached the daily limit of rated games together.
func (g *games) limitRated(ctx context.Context, m match.Match) (match.Match, error) {
	if !m.Rated() {
		return m, nil
	}
	earlier, err := g.store.Meetings(ctx, m.Guild, m.User(mancala.A), m.User(mancala.B))
	return m.Limited(earlier, g.now()), err
}

// settle enters a result in the players' records, and returns those to be saved.
//
// It checks the daily limit again, because a pair can have games open in many channels. The records are read
// before the games are counted, so another result in between makes the commit conflict.
func (g *games) settle(ctx context.Context, m match.Match) (match.Match, []standings.Player, error) {
	var records [2]standings.Player
	server, err := g.store.Server(ctx, m.Guild)
	if err != nil {
		return m, nil, err
	}
	for side, seat := range m.Seats {
		if records[side], err = g.store.Player(ctx, m.Guild, seat.User); err != nil {
			return m, nil, err
		}
		records[side] = records[side].InSeason(server.Season)
	}
	if m, err = g.limitRated(ctx, m); err != nil {
		return m, nil, err
	}
	m, records = standings.Settle(m, records)
	return m, slices.DeleteFunc(records[:], func(p standings.Player) bool { return !match.IsPerson(p.User) }), nil
}

// tournamentAfter returns a game's tournament with that game scored, unless the tournament is no longer stored.
func (g *games) tournamentAfter(ctx context.Context, m match.Match) ([]tournament.Tournament, error) {
	t, err := g.store.Tournament(ctx, m.Tournament)
	if err != nil {
		return nil, ignore(ignore(err, persistence.ErrNotFound), persistence.ErrDamaged)
	}
	return []tournament.Tournament{t.Ended(m, g.now())}, nil
}
