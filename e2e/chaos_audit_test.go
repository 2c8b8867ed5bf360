package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mancalabot/internal/match"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// audit holds the store to what the players did and saw.
func (c *crowd) audit(store persistence.Store) error {
	var faults []error
	type record struct {
		games      int
		all, rated standings.Tally
	}
	want, rated := map[match.UserID]record{}, 0
	var guild match.GuildID
	for _, t := range c.tables {
		m, err := store.Match(c.ctx, t.id)
		if err == nil {
			err = t.agreesWith(m)
		}
		if err != nil {
			return fmt.Errorf("game %s, stored as %q, played as %v: %w", t.id, m.Game.Moves(), t.chosen, err)
		}
		if guild = m.Guild; m.Rated() {
			rated++
		}
		for _, user := range m.People() {
			side, _ := m.SideOf(user)
			r := want[user]
			if r.games++; !t.computer {
				r.all = r.all.Add(m.Outcome(side))
			}
			if m.Rated() {
				r.rated = r.rated.Add(m.Outcome(side))
			}
			want[user] = r
		}
	}
	if c.t.Logf("%d of the games were rated", rated); rated == 0 {
		c.t.Error("want some rated games")
	}

	leftOpen := 0
	for user, r := range want {
		list := func(stage match.Stage) []match.Match {
			found, err := store.Matches(c.ctx, persistence.Filter{Guild: guild, User: user, Stage: stage, Page: persistence.Page{Limit: len(c.tables)}})
			if err != nil {
				c.t.Fatal(err)
			}
			return found
		}
		p, err := store.Player(c.ctx, guild, user)
		if err != nil {
			c.t.Fatal(err)
		}
		if got := (record{len(list(match.Finished)), p.Tally, p.Ladders[standings.Overall].Tally}); got != r {
			faults = append(faults, fmt.Errorf("player %s has the record %+v, but their games come to %+v", user, got, r))
		}
		for _, m := range list(match.Playing) {
			faults = append(faults, fmt.Errorf("game %s is left unfinished", m.ID))
		}
		for _, m := range list(match.Challenged) { // its card was lost, and the player asked again
			if m.User(m.Challenger) == user {
				leftOpen++
			}
			if m.DueAt().IsZero() {
				faults = append(faults, fmt.Errorf("challenge %s will never lapse", m.ID))
			}
		}
	}
	c.t.Logf("%d challenges were left open", leftOpen)
	return errors.Join(faults...)
}

func (t *table) agreesWith(m match.Match) error {
	ending := match.PlayedOut
	if t.resigns {
		ending = match.Resigned
	}
	if m.Stage != match.Finished || m.Ending != ending || m.Result == match.NoResult {
		return fmt.Errorf("is %s with ending %q and result %q, want it %s", m.Stage, m.Ending, m.Result, ending)
	}
	if t.resigns && m.EndedBy != m.Position().Turn() {
		return errors.New("was resigned by the wrong player")
	}
	byPeople := 0
	for ply, move := range m.Game.History() {
		before := m.Game.At(ply)
		if t.computer && before.Turn() == mancala.B {
			continue
		}
		if byPeople++; move.Pit != t.chosen[ply] || !slices.Equal(before.Legal(), t.offered[ply]) {
			return fmt.Errorf("ply %d is pit %d of %v, but the player chose %d of %v", ply, move.Pit, before.Legal(), t.chosen[ply], t.offered[ply])
		}
	}
	if byPeople != len(t.chosen) {
		return fmt.Errorf("holds %d of the players' %d moves", byPeople, len(t.chosen))
	}
	if winner, won := m.Result.Winner(); won && !t.computer && t.seen.step == finalBoard &&
		!strings.Contains(t.seen.Text(), t.players[winner].Name+" **wins") {
		return fmt.Errorf("has result %q, but showed:\n%s", m.Result, t.seen.Text())
	}
	return nil
}
