// Package storetest holds a backend to the contract of [persistence.Store].
package storetest

import (
	"errors"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

// Run tests the whole contract. Each call of open must return an empty store, and see to closing it.
func Run(t *testing.T, open func(*testing.T) persistence.Store) {
	for name, test := range map[string]func(store){
		"records read back as stored":                 roundTrip,
		"only the revision read may be replaced":      revisions,
		"a refused change leaves nothing behind":      atomicity,
		"a channel has one live tournament":           tournaments,
		"a user has one seat in a channel":            seats,
		"matches are filtered, ordered and paged":     lists,
		"meetings are a pair's results":               meetings,
		"due work is listed earliest first":           due,
		"players rank by rating, then id":             ranking,
		"the ranked stand above the new and the idle": standingsOrder,
		"scores are listed by month, user and rival":  scores,
		"a profile reads back, or blank":              profiles,
		"a name reads back, alone in its record too":  names,
		"a user's servers hold a match or a record":   guilds,
		"games away from servers are kept apart":      away,
		"the unlisted and past seasons do not rank":   seasons,
		"servers read back, and are listed by id":     servers,
		"the uptime reads back, or blank":             uptime,
		"only the revision read may be deleted":       deletions,
		"a deleted record leaves every list":          deletedFromLists,
		"a forgotten user leaves every list":          forgotten,
		"a server's residue drains in batches":        residue,
		"one of many commits on a revision wins":      raceForRevision,
		"one of many accepts for a seat wins":         raceForSeat,
		"a crowd on different matches is all saved":   crowd,
		"a dump is in order, and checks clean":        dumpOrder,
		"a dump is of one moment":                     dumpMoment,
		"a load keeps revisions and fills the lists":  load,
		"a load needs an empty store":                 loadNeedsEmpty,
		"a failed load leaves the store empty":        loadAtomicity,
	} {
		t.Run(name, func(t *testing.T) { test(store{t, open(t)}) })
	}
}

// store is a store under test, whose reads must not fail.
type store struct {
	*testing.T
	db persistence.Store
}

var everything = persistence.Page{Limit: 1000}

func (s store) try(matches []match.Match, players ...standings.Player) error {
	return s.commit(persistence.Records{Matches: matches, Players: players})
}

// put stores a match, and returns it as it reads back.
func (s store) put(m match.Match, players ...standings.Player) match.Match {
	s.Helper()
	s.expect("commit", s.try([]match.Match{m}, players...), nil)
	return s.match(m.ID)
}

func (s store) expect(what string, got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Fatalf("%s: error %v, want %v", what, got, want)
	}
}

func (s store) match(id match.ID) match.Match {
	return mt.Must(s.db.Match(s.Context(), id))
}

func (s store) player(user match.UserID) standings.Player {
	return mt.Must(s.db.Player(s.Context(), mt.Guild, user))
}

func (s store) list(f persistence.Filter) (ids []match.ID) {
	s.Helper()
	for _, m := range mt.Must(s.db.Matches(s.Context(), f)) {
		mt.Same(s, "listed match", m, s.match(m.ID))
		ids = append(ids, m.ID)
	}
	return ids
}

func (s store) at(stage match.Stage, user match.UserID) []match.ID {
	s.Helper()
	return s.list(persistence.Filter{Guild: mt.Guild, User: user, Stage: stage, Page: everything})
}

func (s store) ranked(ladder standings.Ladder, page persistence.Page) (users []match.UserID) {
	s.Helper()
	for _, p := range mt.Must(s.db.Ranking(s.Context(), mt.Guild, ladder, page)) {
		mt.Same(s, "ranked player", p, s.player(p.User))
		users = append(users, p.User)
	}
	return users
}
