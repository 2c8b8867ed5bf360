package storetest

import (
	"context"
	"errors"
	"sync"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/prefs"
	"mancalabot/internal/replica"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func roundTrip(s store) {
	_, err := s.db.Match(s.Context(), 1)
	s.expect("a match never stored", err, persistence.ErrNotFound)
	mt.Same(s, "a player never stored", s.player(mt.Ann), standings.Player{Guild: mt.Guild, User: mt.Ann})

	won := mt.Setup{ID: 1<<63 - 1}.WonBy(mancala.B)
	won, records := standings.Settle(won, mt.Newcomers(won))
	s.expect("commit players", s.try(nil, records[:]...), nil)
	for _, want := range records {
		want.Revision++
		mt.Same(s, "player", s.player(want.User), want)
	}
	for _, want := range []match.Match{
		won,
		mt.Setup{ID: 1, Open: true}.Challenged(),
		mt.Must(mt.Setup{ID: 2, Casual: true}.Challenged().Decline(mt.Bob, mt.Now)),
		mt.Setup{ID: 3, Start: mt.Must(mancala.Start(mancala.Oware, 6, 4))}.Playing("11").Outbox().ShownIn(7).Outbox().ShownIn(8).Stale(),
		mt.Setup{ID: 4}.Drawn(),
	} {
		got := s.put(want)
		want.Revision++
		mt.Same(s, "match", got, want)
	}
}

func revisions(s store) {
	m, p := mt.Setup{}.Playing(""), mt.Rated(mt.Ann, 1500)
	for revision := range uint64(3) {
		for _, wrong := range []uint64{revision - 1, revision + 1} {
			m.Revision, p.Revision = wrong%100, wrong%100
			s.expect("match at another revision", s.try([]match.Match{m}), persistence.ErrConflict)
			s.expect("player at another revision", s.try(nil, p), persistence.ErrConflict)
		}
		m.Revision, p.Revision = revision, revision
		mt.Same(s, "match's revision", s.put(m, p).Revision, revision+1)
		mt.Same(s, "player's revision", s.player(mt.Ann).Revision, revision+1)
	}
}

func atomicity(s store) {
	seated := s.put(mt.Setup{ID: 1, B: mt.Cy}.Playing(""), mt.Rated(mt.Cy, 1500))
	fresh, invalid := mt.Setup{ID: 2, Channel: 2}.Playing("").Stale(), mt.Setup{ID: 3}.Challenged()
	invalid.Stage = "unheard of"
	cancelled, cancel := context.WithCancel(s.Context())
	cancel()

	for name, spoiler := range map[string]persistence.Records{
		"an outdated match":    {Matches: []match.Match{mt.Setup{ID: 1}.Challenged()}},
		"an outdated player":   {Players: []standings.Player{mt.Rated(mt.Cy, 1600)}},
		"a seat that is taken": {Matches: []match.Match{mt.Setup{ID: 3, B: mt.Cy}.Playing("")}},
		"one seat twice":       {Matches: []match.Match{mt.Setup{ID: 3, Channel: 2}.Playing("")}},
		"one match twice":      {Matches: []match.Match{mt.Setup{ID: 2}.Challenged()}},
		"one player twice":     {Players: []standings.Player{mt.Rated(mt.Bob, 1600)}},
		"an invalid match":     {Matches: []match.Match{invalid}},
		"an invalid player":    {Players: []standings.Player{{Guild: mt.Guild}}},
	} {
		if s.try(append([]match.Match{fresh}, spoiler.Matches...), append([]standings.Player{mt.Rated(mt.Bob, 1500)}, spoiler.Players...)...) == nil {
			s.Fatalf("a change with %s was accepted", name)
		}
	}
	err := s.db.Commit(cancelled, persistence.Change{Put: persistence.Records{Matches: []match.Match{fresh}}})
	s.expect("a cancelled commit", err, context.Canceled)

	_, err = s.db.Match(s.Context(), fresh.ID)
	s.expect("the new match", err, persistence.ErrNotFound)
	mt.Same(s, "the old match", s.match(1), seated)
	mt.Same(s, "Bob's revision", s.player(mt.Bob).Revision, 0)
	mt.Same(s, "Bob's games", s.at(match.Playing, mt.Bob), nil)
	mt.Same(s, "ranking", s.ranked(standings.Overall, everything), []match.UserID{mt.Cy})
	mt.Same(s, "due work", s.due(mt.Now, 10), nil)
}

func seats(s store) {
	first := s.put(mt.Setup{ID: 1}.Playing(""))
	first = s.put(mt.Must(first.Sow(mt.Ann, 1, mt.Now)))
	for _, second := range []mt.Setup{{ID: 2}, {ID: 2, A: mt.Bob, B: mt.Ann}} {
		s.expect("a second game of the pair", s.try([]match.Match{second.Playing("")}), persistence.SeatTakenError{User: mt.Bob})
	}
	s.put(mt.Setup{ID: 9, B: mt.Cy}.Playing(""))
	arranged := mt.Setup{ID: 10}.Playing("")
	arranged.Tournament = 1
	s.put(arranged)
	s.put(mt.Setup{ID: 3, Channel: 2}.Playing(""))
	s.put(mt.Setup{ID: 4, Guild: 2, Channel: 3}.Playing(""))
	s.put(mt.Setup{ID: 5, A: 11, B: 12}.Playing(""))

	accepted := mt.Must(s.put(mt.Setup{ID: 6, Open: true}.Challenged()).Accept(mt.Bob, mt.Now))
	s.put(mt.Setup{ID: 11, Open: true, Channel: 2}.Challenged())
	for channel, want := range map[match.ChannelID]int{first.Channel: 1, 0: 2, 3: 0} {
		mt.Same(s, "open challenges", len(mt.Must(s.db.OpenChallenges(s.Context(), first.Guild, channel, 10))), want)
	}
	s.put(mt.Setup{ID: 7}.Challenged())
	s.expect("accepting while seated", s.try([]match.Match{accepted}), persistence.SeatTakenError{User: mt.Bob})
	s.put(mt.Must(first.Resign(mt.Ann, mt.Now)))
	resigned := mt.Must(s.put(accepted).Resign(mt.Bob, mt.Now))
	s.expect("leaving a seat and taking it at once", s.try([]match.Match{mt.Setup{ID: 8}.Playing(""), resigned}), nil)
}

// race makes the commits at once, and returns the positions of those that landed. The rest must fail with loss.
func (s store) race(loss error, matches []match.Match) (landed []int) {
	s.Helper()
	errs, start := make([]error, len(matches)), make(chan struct{})
	var racers sync.WaitGroup
	for i := range matches {
		racers.Go(func() {
			<-start
			errs[i] = s.try(matches[i : i+1])
		})
	}
	close(start)
	racers.Wait()
	for i, err := range errs {
		if err == nil {
			landed = append(landed, i)
		} else if !errors.Is(err, loss) {
			s.Errorf("commit %d: error %v, want %v", i, err, loss)
		}
	}
	return landed
}

func (s store) winner(loss error, matches []match.Match) match.Match {
	s.Helper()
	landed := s.race(loss, matches)
	if len(landed) != 1 {
		s.Fatalf("commits %v landed, want exactly one", landed)
	}
	won := matches[landed[0]]
	won.Revision++
	mt.Same(s, "the stored match", s.match(won.ID), won)
	return won
}

const racers = 32

func raceForRevision(s store) {
	var created, accepted []match.Match
	for user := range match.UserID(racers) {
		created = append(created, mt.Setup{A: 100 + user, Open: true}.Challenged())
	}
	open := s.winner(persistence.ErrConflict, created)
	for user := range match.UserID(racers) {
		accepted = append(accepted, mt.Must(open.Accept(200+user, mt.Now)))
	}
	won := s.winner(persistence.ErrConflict, accepted).User(mancala.B)
	for user := range match.UserID(racers) {
		mt.Same(s, "being seated", len(s.at(match.Playing, 200+user)) > 0, 200+user == won)
	}
}

func raceForSeat(s store) {
	var accepted []match.Match
	for i := range match.ID(racers) {
		accepted = append(accepted, mt.Must(s.put(mt.Setup{ID: 1 + i}.Challenged()).Accept(mt.Bob, mt.Now)))
	}
	won := s.winner(persistence.SeatTakenError{User: mt.Bob}, accepted)
	mt.Same(s, "Bob's games", s.at(match.Playing, mt.Bob), []match.ID{won.ID})
	mt.Same(s, "Bob's challenges", len(s.at(match.Challenged, mt.Bob)), racers-1)
}

func crowd(s store) {
	var games []match.Match
	for i := range match.ID(200) {
		games = append(games, mt.Setup{ID: 1 + i, Channel: match.ChannelID(1 + i)}.Playing("1"))
	}
	mt.Same(s, "commits that landed", len(s.race(nil, games)), len(games))
	mt.Same(s, "games listed", len(s.at(match.Playing, mt.Ann)), len(games))
}

func (s store) erase(records persistence.Records) error {
	return s.db.Commit(s.Context(), persistence.Change{Delete: records})
}

// oneOfEach returns a record of every kind, each alone, at a revision.
func oneOfEach(revision uint64) map[string]persistence.Records {
	m := mt.Setup{}.Playing("")
	m.Revision = revision
	return map[string]persistence.Records{
		"match":   {Matches: []match.Match{m}},
		"player":  {Players: []standings.Player{{Guild: mt.Guild, User: mt.Ann, Revision: revision}}},
		"score":   {Scores: []monthly.Score{{Guild: mt.Guild, Month: 202603, User: mt.Ann, Revision: revision}}},
		"profile": {Profiles: []prefs.Profile{{User: mt.Ann, Revision: revision}}},
		"server":  {Servers: []prefs.Server{{Guild: mt.Guild, Revision: revision}}},
		"lease":   {Lease: []replica.Lease{{Revision: revision}}},
		"uptime":  {Uptime: []replica.Uptime{{Revision: revision}}},
	}
}

func deletions(s store) {
	bystander := persistence.Records{Profiles: []prefs.Profile{{User: mt.Cy}}}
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
	s.expect("commit", s.commit(persistence.Records{Servers: []prefs.Server{{Guild: mt.Guild}}}), nil)
	s.expect("delete", s.erase(persistence.Records{
		Matches: []match.Match{s.put(mt.Setup{ID: 1}.Playing(""), mt.Rated(mt.Ann, 1500)), s.put(mt.Setup{ID: 2}.WonBy(mancala.A))},
		Players: []standings.Player{{Guild: mt.Guild, User: mt.Ann, Revision: 1}},
		Servers: []prefs.Server{{Guild: mt.Guild, Revision: 1}},
	}), nil)
	_, err := s.db.Match(s.Context(), 1)
	s.expect("a deleted match", err, persistence.ErrNotFound)
	s.unknown(mt.Ann, mt.Bob)
	s.unknown(mt.Bob, mt.Ann)
	mt.Same(s, "player", s.player(mt.Ann), standings.Player{Guild: mt.Guild, User: mt.Ann})
	mt.Same(s, "due work", s.due(minute(10_000), 9), nil)
	mt.Same(s, "ranking", s.ranked(standings.Overall, everything), nil)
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
	s.put(mt.Setup{ID: 1}.Playing(""), mt.Rated(mt.Ann, 1500), mt.Rated(mt.Bob, 1500), standings.Player{Guild: mt.Guild, User: mt.Cy, Unlisted: true})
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
	mt.Same(s, "another server's", left, persistence.Records{Matches: []match.Match{kept}, Players: []standings.Player{elsewhere}})
}
