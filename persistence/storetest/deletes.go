package storetest

import (
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func (s store) erase(records persistence.Records) error {
	return s.db.Commit(s.Context(), persistence.Change{Delete: records})
}

// oneOfEach returns a record of every kind, each alone, at a revision.
func oneOfEach(revision uint64) map[string]persistence.Records {
	m := mt.Setup{}.Playing("")
	m.Revision = revision
	return map[string]persistence.Records{
		"match":   {Matches: []match.Match{m}},
		"player":  {Players: []match.Player{{Guild: mt.Guild, User: mt.Ann, Revision: revision}}},
		"profile": {Profiles: []match.Profile{{User: mt.Ann, Revision: revision}}},
		"server":  {Servers: []match.Server{{Guild: mt.Guild, Revision: revision}}},
		"lease":   {Lease: []match.Lease{{Revision: revision}}},
		"uptime":  {Uptime: []match.Uptime{{Revision: revision}}},
	}
}

func deletions(s store) {
	bystander := persistence.Records{Profiles: []match.Profile{{User: mt.Cy}}}
	for kind, fresh := range oneOfEach(0) {
		stored := oneOfEach(1)[kind]
		s.expect("delete a blank "+kind, s.erase(fresh), nil)
		s.expect("put a "+kind, s.commit(fresh), nil)
		for _, wrong := range []uint64{0, 2} {
			err := s.db.Commit(s.Context(), persistence.Change{Put: bystander, Delete: oneOfEach(wrong)[kind]})
			s.expect("delete a "+kind+" at another revision", err, persistence.ErrConflict)
		}
		if s.db.Commit(s.Context(), persistence.Change{Put: stored, Delete: stored}) == nil {
			s.Fatalf("a %s was put and deleted at once", kind)
		}
		s.expect("delete a "+kind, s.erase(stored), nil)
		s.expect("delete a "+kind+" again", s.erase(stored), persistence.ErrConflict)
		s.expect("replace a deleted "+kind, s.commit(stored), persistence.ErrConflict)
		s.expect("put a "+kind+" anew", s.commit(fresh), nil)
	}
	mt.Same(s, "a record put by refused changes", mt.Must(s.db.Profile(s.Context(), mt.Cy)).Revision, 0)
}

func deletedFromLists(s store) {
	s.expect("commit", s.commit(persistence.Records{Servers: []match.Server{{Guild: mt.Guild}}}), nil)
	s.expect("delete", s.erase(persistence.Records{
		Matches: []match.Match{s.put(mt.Setup{ID: 1}.Playing(""), mt.Rated(mt.Ann, 1500)), s.put(mt.Setup{ID: 2}.WonBy(mancala.A))},
		Players: []match.Player{{Guild: mt.Guild, User: mt.Ann, Revision: 1}},
		Servers: []match.Server{{Guild: mt.Guild, Revision: 1}},
	}), nil)
	_, err := s.db.Match(s.Context(), 1)
	s.expect("a deleted match", err, persistence.ErrNotFound)
	s.unknown(mt.Ann, mt.Bob)
	s.unknown(mt.Bob, mt.Ann)
	mt.Same(s, "player", s.player(mt.Ann), match.Player{Guild: mt.Guild, User: mt.Ann})
	mt.Same(s, "due work", s.due(minute(10_000), 9), nil)
	mt.Same(s, "ranking", s.ranked(match.Overall, everything), nil)
	mt.Same(s, "servers", len(mt.Must(s.db.Servers(s.Context()))), 0)
	s.expect("taking the freed seats", s.try([]match.Match{mt.Setup{ID: 3}.Playing("")}), nil)
}

// unknown checks that no list of matches holds the user.
func (s store) unknown(user, opponent match.UserID) {
	s.Helper()
	mt.Same(s, "games", append(s.at(match.Playing, user), s.at(match.Finished, user)...), nil)
	mt.Same(s, "the user's servers", len(mt.Must(s.db.Guilds(s.Context(), user))), 0)
	mt.Same(s, "their meetings", len(mt.Must(s.db.Meetings(s.Context(), mt.Guild, user, opponent))), 0)
	mt.Same(s, "meetings with them", len(mt.Must(s.db.Meetings(s.Context(), mt.Guild, opponent, user))), 0)
}

func forgotten(s store) {
	m := s.put(s.put(mt.Setup{}.WonBy(mancala.A)).Forget(mt.Ann, mt.Now))
	s.unknown(mt.Ann, mt.Bob)
	mt.Same(s, "the opponent's games", s.at(match.Finished, mt.Bob), []match.ID{m.ID})
	mt.Same(s, "a forgotten seat is nobody's", s.at(match.Finished, match.Forgotten), nil)
}

func residue(s store) {
	elsewhere := mt.Rated(mt.Ann, 1500)
	elsewhere.Guild++
	kept := s.put(mt.Setup{ID: 9, Guild: elsewhere.Guild, Channel: 9}.Playing(""), elsewhere)
	s.put(mt.Setup{ID: 1}.Playing(""), mt.Rated(mt.Ann, 1500), mt.Rated(mt.Bob, 1500), match.Player{Guild: mt.Guild, User: mt.Cy, Unlisted: true})
	s.put(mt.Setup{ID: 2, Open: true}.Challenged())
	s.put(mt.Must(mt.Setup{ID: 3}.Challenged().Decline(mt.Bob, mt.Now)))
	s.put(mt.Setup{ID: 4}.WonBy(mancala.A))
	s.put(mt.Setup{ID: 5}.WonBy(mancala.A).Forget(mt.Ann, mt.Now))
	s.put(mt.Setup{ID: 6}.WonBy(mancala.A).Forget(mt.Ann, mt.Now).Forget(mt.Bob, mt.Now))
	for _, want := range [][2]int{{2, 2}, {2, 1}, {1, 0}, {0, 0}} {
		batch := mt.Must(s.db.Residue(s.Context(), mt.Guild, 2))
		mt.Same(s, "matches and players in a batch", [2]int{len(batch.Matches), len(batch.Players)}, want)
		s.expect("delete a batch", s.erase(batch), nil)
	}
	elsewhere.Revision++
	left := mt.Must(s.db.Residue(s.Context(), elsewhere.Guild, 9))
	mt.Same(s, "another server's", left, persistence.Records{Matches: []match.Match{kept}, Players: []match.Player{elsewhere}})
}
