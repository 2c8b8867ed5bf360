package storetest

import (
	"strings"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func (s store) commit(put persistence.Records) error {
	return s.db.Commit(s.Context(), persistence.Change{Put: put})
}

func profiles(s store) {
	p := mt.Must(s.db.Profile(s.Context(), mt.Ann))
	mt.Same(s, "a new profile", p, match.Profile{User: mt.Ann})
	p.Plain = true
	s.expect("commit", s.commit(persistence.Records{Profiles: []match.Profile{p}}), nil)
	s.expect("commit again", s.commit(persistence.Records{Profiles: []match.Profile{p}}), persistence.ErrConflict)
	p.Revision++
	mt.Same(s, "the stored profile", mt.Must(s.db.Profile(s.Context(), mt.Ann)), p)
}

func names(s store) {
	p := match.Player{Guild: mt.Guild, User: mt.Ann}
	for _, p.Name = range []string{"Ann", "\u202e*'\"\\<@1>\x00\n", "", strings.Repeat("🌰", 128)} {
		s.expect("commit", s.try(nil, p), nil)
		p.Revision++
		mt.Same(s, "the stored player", s.player(mt.Ann), p)
	}
	mt.Same(s, "the ranking", s.ranked(match.Overall, everything), nil)
	mt.Same(s, "the server's residue", mt.Must(s.db.Residue(s.Context(), mt.Guild, 9)).Players, []match.Player{p})
	mt.Same(s, "the check", s.all(s.db.Check(s.Context())), []persistence.Record{{Player: &p}})

	for _, name := range []string{strings.Repeat("a", 129), "\xff"} {
		if s.try(nil, match.Player{Guild: mt.Guild, User: mt.Bob, Name: name}) == nil {
			s.Errorf("the name %q was accepted", name)
		}
	}
}

func guilds(s store) {
	s.put(mt.Setup{ID: 1, Guild: 30}.Playing(""))
	s.put(mt.Setup{ID: 2, Guild: 20, A: mt.Cy}.Challenged())
	s.put(mt.Setup{ID: 3, Guild: 10}.Drawn())
	s.put(mt.Setup{ID: 4, Guild: 10}.Challenged())
	s.expect("commit", s.try(nil, match.Player{Guild: 5, User: mt.Cy, Name: "Cy"}, match.Player{Guild: 20, User: mt.Cy, Name: "Cy"}), nil)
	for user, want := range map[match.UserID][]match.GuildID{mt.Ann: {10, 30}, mt.Bob: {10, 20, 30}, mt.Cy: {5, 20}, mt.Cy + 1: nil} {
		mt.Same(s, "the servers of "+user.String(), mt.Must(s.db.Guilds(s.Context(), user)), want)
	}
}

func servers(s store) {
	mt.Same(s, "a new server", mt.Must(s.db.Server(s.Context(), 3)), match.Server{Guild: 3})
	mt.Same(s, "servers at first", len(mt.Must(s.db.Servers(s.Context()))), 0)
	joined := match.Server{Guild: 10, Rules: mancala.Oware, Clock: "1h", Season: 2, Joined: true}
	left := match.Server{Guild: 3, Removed: mt.Now}
	both := persistence.Records{Servers: []match.Server{joined, left}}
	s.expect("commit", s.commit(both), nil)
	s.expect("commit again", s.commit(both), persistence.ErrConflict)
	if s.commit(persistence.Records{Servers: []match.Server{{Guild: 4, Clock: "2h"}}}) == nil {
		s.Error("an invalid server was accepted")
	}
	joined.Revision, left.Revision = 1, 1
	mt.Same(s, "the stored server", mt.Must(s.db.Server(s.Context(), 10)), joined)
	mt.Same(s, "servers", mt.Must(s.db.Servers(s.Context())), []match.Server{left, joined})
}

func uptime(s store) {
	var want match.Uptime
	for i := range 3 {
		mt.Same(s, "uptime", mt.Must(s.db.Uptime(s.Context())), want)
		want = want.Pulse(minute(i*100_000), false) // the total passes 32 bits
		pulse := persistence.Records{Uptime: []match.Uptime{want}}
		s.expect("commit", s.commit(pulse), nil)
		s.expect("commit again", s.commit(pulse), persistence.ErrConflict)
		want.Revision++
	}
}

func seasons(s store) {
	ann, bob, cy := mt.Rated(mt.Ann, 1700), mt.Rated(mt.Bob, 1600), mt.Rated(mt.Cy, 1500)
	ann.Unlisted, cy.Season = true, 1
	s.expect("commit", s.try(nil, ann, bob, cy), nil)
	for _, ladder := range []match.Ladder{match.Overall, match.LadderOf(mancala.Classic)} {
		mt.Same(s, "the first place", s.ranked(ladder, persistence.Page{Limit: 1}), []match.UserID{mt.Bob})
		mt.Same(s, "the rest", s.ranked(ladder, persistence.Page{Offset: 1, Limit: 9}), nil)
	}

	ann.Revision, ann.Unlisted, bob.Revision, bob.Unlisted = 1, false, 1, true
	s.expect("commit", s.commit(persistence.Records{Players: []match.Player{ann, bob}, Servers: []match.Server{{Guild: 2, Season: 1}}}), nil)
	mt.Same(s, "after relisting, and a reset elsewhere", s.ranked(match.Overall, everything), []match.UserID{mt.Ann})

	s.expect("commit", s.commit(persistence.Records{Servers: []match.Server{{Guild: mt.Guild, Season: 1}}}), nil)
	mt.Same(s, "after a reset", s.ranked(match.Overall, everything), []match.UserID{mt.Cy})
	ann.Revision, ann.Season = 2, 1
	s.expect("commit", s.try(nil, ann), nil)
	mt.Same(s, "after a game in the new season", s.ranked(match.Overall, everything), []match.UserID{mt.Ann, mt.Cy})
}
