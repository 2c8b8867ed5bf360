package storetest

import (
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/tournament"
	"mancalabot/persistence"
)

func tournaments(s store) {
	m := mt.Setup{ID: 8}.Challenged()
	open := func(id match.ID) tournament.Tournament {
		return mt.Must(tournament.New(match.Act{ID: id, User: mt.Ann, Guild: m.Guild, Channel: m.Channel}, "Ann", match.Terms{Start: m.Game.Start()}, mt.Now))
	}
	put := func(t tournament.Tournament) error {
		return s.commit(persistence.Records{Tournaments: []tournament.Tournament{t}})
	}
	s.expect("the first", put(open(20)), nil)
	s.expect("a second in the channel", put(open(21)), persistence.ErrChannelTaken)
	first := mt.Must(s.db.LiveTournament(s.Context(), m.Guild, m.Channel))
	s.expect("cancelling", put(mt.Must(first.Cancel(mt.Ann, mt.Now))), nil)
	_, err := s.db.LiveTournament(s.Context(), m.Guild, m.Channel)
	s.expect("the live one once it is over", err, persistence.ErrNotFound)
	s.expect("the next", put(open(21)), nil)
	s.expect("a match", s.commit(persistence.Records{Matches: []match.Match{m}}), nil)

	var due []match.ID
	for _, a := range mt.Must(s.db.Due(s.Context(), mt.Now.Add(48*time.Hour), 3)) {
		due = append(due, a.Match)
		mt.Same(s, "whether it is a tournament", a.Tournament, a.Match != m.ID)
	}
	mt.Same(s, "due work of both kinds", due, []match.ID{20, 21, 8})
	mt.Same(s, "the user's", len(mt.Must(s.db.Tournaments(s.Context(), mt.Ann))), 2)
	mt.Same(s, "another's", len(mt.Must(s.db.Tournaments(s.Context(), mt.Bob))), 0)
	mt.Same(s, "the server's", len(mt.Must(s.db.Residue(s.Context(), m.Guild, 5)).Tournaments), 2)
}
