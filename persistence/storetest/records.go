package storetest

import (
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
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

func guilds(s store) {
	s.put(mt.Setup{ID: 1, Guild: 30}.Playing(""))
	s.put(mt.Setup{ID: 2, Guild: 20, A: mt.Cy}.Challenged())
	s.put(mt.Setup{ID: 3, Guild: 10}.Drawn())
	s.put(mt.Setup{ID: 4, Guild: 10}.Challenged())
	for user, want := range map[match.UserID][]match.GuildID{mt.Ann: {10, 30}, mt.Bob: {10, 20, 30}, mt.Cy: {20}, mt.Cy + 1: nil} {
		mt.Same(s, "the servers of "+user.String(), mt.Must(s.db.Guilds(s.Context(), user)), want)
	}
}
