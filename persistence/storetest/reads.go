package storetest

import (
	"slices"
	"strings"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/replica"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func minute(n int) time.Time { return mt.Now.Add(time.Duration(n) * time.Minute) }

func lists(s store) {
	for id, ended := range map[match.ID]int{1: 9, 2: 5, 3: 7, 4: 5} {
		m := mt.Setup{ID: id, Channel: match.ChannelID(1 + id%2), At: minute(int(id))}.Playing("")
		s.put(mt.Must(s.put(m).Resign(mt.Ann, minute(ended))))
	}
	s.put(mt.Must(s.put(mt.Setup{ID: 6, Channel: 1, At: minute(1)}.Playing("")).Sow(mt.Ann, 1, minute(9))))
	s.put(mt.Setup{ID: 5, Channel: 2, At: minute(2)}.Playing(""))
	s.put(mt.Setup{ID: 7, Open: true}.Challenged())
	s.put(mt.Setup{ID: 8, A: mt.Cy}.Challenged())
	s.put(mt.Must(s.put(mt.Setup{ID: 9}.Challenged()).Withdraw(mt.Ann, mt.Now)))
	s.put(mt.Setup{ID: 10, Guild: 2}.WonBy(mancala.A))

	for _, c := range []struct {
		name          string
		user          match.UserID
		stage         match.Stage
		channel       match.ChannelID
		offset, limit int
		want          []match.ID
	}{
		{"by the time they ended, then id", mt.Ann, match.Finished, 0, 0, 9, []match.ID{1, 3, 4, 2}},
		{"for the second player", mt.Bob, match.Finished, 0, 0, 9, []match.ID{1, 3, 4, 2}},
		{"a page", mt.Ann, match.Finished, 0, 1, 2, []match.ID{3, 4}},
		{"past the end", mt.Ann, match.Finished, 0, 4, 9, nil},
		{"a limit of none", mt.Ann, match.Finished, 0, 0, 0, nil},
		{"in a channel", mt.Ann, match.Finished, 1, 0, 9, []match.ID{4, 2}},
		{"a page in a channel", mt.Ann, match.Finished, 1, 1, 1, []match.ID{2}},
		{"by the time they began, whatever the moves", mt.Ann, match.Playing, 0, 0, 9, []match.ID{5, 6}},
		{"challenges made", mt.Ann, match.Challenged, 0, 0, 9, []match.ID{7}},
		{"challenges received", mt.Bob, match.Challenged, 0, 0, 9, []match.ID{8}},
		{"a free seat is nobody's", match.Anyone, match.Challenged, 0, 0, 9, nil},
		{"called off", mt.Bob, match.CalledOff, 0, 0, 9, []match.ID{9}},
		{"someone else's", mt.Cy, match.Finished, 0, 0, 9, nil},
	} {
		page := persistence.Page{Offset: c.offset, Limit: c.limit}
		mt.Same(s, c.name, s.list(persistence.Filter{Guild: mt.Guild, User: c.user, Stage: c.stage, Channel: c.channel, Page: page}), c.want)
	}
}

func meetings(s store) {
	for _, m := range []match.Match{
		mt.Setup{ID: 1, At: minute(2), A: mt.Bob, B: mt.Ann, Casual: true}.WonBy(mancala.A),
		mt.Setup{ID: 2, At: minute(1)}.WonBy(mancala.A),
		mt.Setup{ID: 3, At: minute(3), Channel: 2}.Drawn(),

		mt.Must(mt.Setup{ID: 4}.Playing("").Resign(mt.Ann, mt.Now)),
		mt.Setup{ID: 5}.Playing("1166"),
		mt.Setup{ID: 6, B: mt.Cy}.WonBy(mancala.A),
		mt.Setup{ID: 7, Guild: 2}.WonBy(mancala.A),
	} {
		s.put(m)
	}
	for _, c := range []struct {
		user, opponent match.UserID
		second, first  match.Outcome
	}{{mt.Ann, mt.Bob, match.Loss, match.Win}, {mt.Bob, mt.Ann, match.Win, match.Loss}} {
		mt.Same(s, "meetings", mt.Must(s.db.Meetings(s.Context(), mt.Guild, c.user, c.opponent)), []match.Meeting{
			{Ended: minute(3), Outcome: match.Draw, Rated: true},
			{Ended: minute(2), Outcome: c.second},
			{Ended: minute(1), Outcome: c.first, Rated: true},
		})
	}
}

func (s store) due(until time.Time, limit int) []persistence.Appointment {
	s.Helper()
	found, err := s.db.Due(s.Context(), until, limit)
	s.expect("due", err, nil)
	return append([]persistence.Appointment(nil), found...)
}

func due(s store) {
	var want []persistence.Appointment
	for i, id := range []match.ID{2, 3, 1} {
		s.put(mt.Setup{ID: id, At: minute(i)}.WonBy(mancala.A).Stale())
		want = append(want, persistence.Appointment{Match: id, At: minute(i)})
	}
	s.put(mt.Setup{ID: 4}.WonBy(mancala.A))
	mt.Same(s, "all", s.due(minute(9), 9), want)
	mt.Same(s, "limited", s.due(minute(9), 1), want[:1])
	mt.Same(s, "up to the instant", s.due(minute(1), 9), want[:2])
	mt.Same(s, "just before it", s.due(minute(1).Add(-time.Millisecond), 9), want[:1])

	claimed, _ := s.match(2).Outbox().Claim(minute(5))
	claimed = s.put(claimed)
	mt.Same(s, "after a claim", s.due(minute(9), 9), slices.Concat(want[1:], []persistence.Appointment{{Match: 2, At: claimed.DueAt()}}))
	s.put(claimed.Outbox().Delivered(match.Delivery{Drawn: claimed.Display.Edition}, minute(5)))
	mt.Same(s, "after the work", s.due(minute(9), 9), want[1:])
}

func ranking(s store) {
	const large = 100 // before 13 as text, but after it as a number
	elsewhere := mt.Rated(19, 3000)
	elsewhere.Guild++
	s.expect("commit", s.try(nil,
		mt.Rated(11, -20), mt.Rated(12, 999), mt.Rated(large, 1500), mt.Rated(13, 1500), mt.Rated(14, 1500.25), mt.Rated(15, -3), mt.Rated(16, 0),
		elsewhere, standings.Player{Guild: mt.Guild, User: 18},
	), nil)
	want := []match.UserID{14, 13, large, 12, 16, 15, 11}
	mt.Same(s, "overall", s.ranked(standings.Overall, everything), want)
	mt.Same(s, "a page", s.ranked(standings.Overall, persistence.Page{Offset: 2, Limit: 3}), want[2:5])
	mt.Same(s, "past the end", s.ranked(standings.Overall, persistence.Page{Offset: 7, Limit: 3}), nil)
	mt.Same(s, "a ladder of ties", s.ranked(standings.LadderOf(mancala.Classic), everything), slices.Sorted(slices.Values(want)))
	mt.Same(s, "an empty ladder", s.ranked(standings.LadderOf(mancala.Oware), everything), nil)

	risen, removed := mt.Rated(11, 2000), s.player(13)
	risen.Revision, removed.Ladders = 1, nil
	s.expect("commit", s.try(nil, risen, removed), nil)
	mt.Same(s, "after changes", s.ranked(standings.Overall, everything), []match.UserID{11, 14, large, 12, 16, 15})
}

func (s store) commit(put persistence.Records) error {
	return s.db.Commit(s.Context(), persistence.Change{Put: put})
}

func profiles(s store) {
	p := mt.Must(s.db.Profile(s.Context(), mt.Ann))
	mt.Same(s, "a new profile", p, prefs.Profile{User: mt.Ann})
	p.Plain = true
	s.expect("commit", s.commit(persistence.Records{Profiles: []prefs.Profile{p}}), nil)
	s.expect("commit again", s.commit(persistence.Records{Profiles: []prefs.Profile{p}}), persistence.ErrConflict)
	p.Revision++
	mt.Same(s, "the stored profile", mt.Must(s.db.Profile(s.Context(), mt.Ann)), p)
}

func names(s store) {
	p := standings.Player{Guild: mt.Guild, User: mt.Ann}
	for _, p.Name = range []string{"Ann", "\u202e*'\"\\<@1>\x00\n", "", strings.Repeat("🌰", 128)} {
		s.expect("commit", s.try(nil, p), nil)
		p.Revision++
		mt.Same(s, "the stored player", s.player(mt.Ann), p)
	}
	mt.Same(s, "the ranking", s.ranked(standings.Overall, everything), nil)
	mt.Same(s, "the server's residue", mt.Must(s.db.Residue(s.Context(), mt.Guild, 9)).Players, []standings.Player{p})
	mt.Same(s, "the check", s.all(s.db.Check(s.Context())), []persistence.Record{{Player: &p}})

	for _, name := range []string{strings.Repeat("a", 129), "\xff"} {
		if s.try(nil, standings.Player{Guild: mt.Guild, User: mt.Bob, Name: name}) == nil {
			s.Errorf("the name %q was accepted", name)
		}
	}
}

func guilds(s store) {
	s.put(mt.Setup{ID: 1, Guild: 30}.Playing(""))
	s.put(mt.Setup{ID: 2, Guild: 20, A: mt.Cy}.Challenged())
	s.put(mt.Setup{ID: 3, Guild: 10}.Drawn())
	s.put(mt.Setup{ID: 4, Guild: 10}.Challenged())
	s.expect("commit", s.try(nil, standings.Player{Guild: 5, User: mt.Cy, Name: "Cy"}, standings.Player{Guild: 20, User: mt.Cy, Name: "Cy"}), nil)
	for user, want := range map[match.UserID][]match.GuildID{mt.Ann: {10, 30}, mt.Bob: {10, 20, 30}, mt.Cy: {5, 20}, mt.Cy + 1: nil} {
		mt.Same(s, "the servers of "+user.String(), mt.Must(s.db.Guilds(s.Context(), user)), want)
	}
}

func servers(s store) {
	mt.Same(s, "a new server", mt.Must(s.db.Server(s.Context(), 3)), prefs.Server{Guild: 3})
	mt.Same(s, "servers at first", len(mt.Must(s.db.Servers(s.Context()))), 0)
	joined := prefs.Server{Guild: 10, Rules: mancala.Oware, Clock: "1h", Season: 2, Joined: true}
	left := prefs.Server{Guild: 3, Removed: mt.Now}
	both := persistence.Records{Servers: []prefs.Server{joined, left}}
	s.expect("commit", s.commit(both), nil)
	s.expect("commit again", s.commit(both), persistence.ErrConflict)
	if s.commit(persistence.Records{Servers: []prefs.Server{{Guild: 4, Clock: "2h"}}}) == nil {
		s.Error("an invalid server was accepted")
	}
	joined.Revision, left.Revision = 1, 1
	mt.Same(s, "the stored server", mt.Must(s.db.Server(s.Context(), 10)), joined)
	mt.Same(s, "servers", mt.Must(s.db.Servers(s.Context())), []prefs.Server{left, joined})
}

func uptime(s store) {
	var want replica.Uptime
	for i := range 3 {
		mt.Same(s, "uptime", mt.Must(s.db.Uptime(s.Context())), want)
		want = want.Pulse(minute(i*100_000), false) // the total passes 32 bits
		pulse := persistence.Records{Uptime: []replica.Uptime{want}}
		s.expect("commit", s.commit(pulse), nil)
		s.expect("commit again", s.commit(pulse), persistence.ErrConflict)
		want.Revision++
	}
}

func seasons(s store) {
	ann, bob, cy := mt.Rated(mt.Ann, 1700), mt.Rated(mt.Bob, 1600), mt.Rated(mt.Cy, 1500)
	ann.Unlisted, cy.Season = true, 1
	s.expect("commit", s.try(nil, ann, bob, cy), nil)
	for _, ladder := range []standings.Ladder{standings.Overall, standings.LadderOf(mancala.Classic)} {
		mt.Same(s, "the first place", s.ranked(ladder, persistence.Page{Limit: 1}), []match.UserID{mt.Bob})
		mt.Same(s, "the rest", s.ranked(ladder, persistence.Page{Offset: 1, Limit: 9}), nil)
	}

	ann.Revision, ann.Unlisted, bob.Revision, bob.Unlisted = 1, false, 1, true
	s.expect("commit", s.commit(persistence.Records{Players: []standings.Player{ann, bob}, Servers: []prefs.Server{{Guild: 2, Season: 1}}}), nil)
	mt.Same(s, "after relisting, and a reset elsewhere", s.ranked(standings.Overall, everything), []match.UserID{mt.Ann})

	s.expect("commit", s.commit(persistence.Records{Servers: []prefs.Server{{Guild: mt.Guild, Season: 1}}}), nil)
	mt.Same(s, "after a reset", s.ranked(standings.Overall, everything), []match.UserID{mt.Cy})
	ann.Revision, ann.Season = 2, 1
	s.expect("commit", s.try(nil, ann), nil)
	mt.Same(s, "after a game in the new season", s.ranked(standings.Overall, everything), []match.UserID{mt.Ann, mt.Cy})
}

func away(s store) {
	m := mt.Setup{}.Playing("")
	m.Guild, m.Unrated, m.Place = match.NoServer, match.NoLadder, match.Place{Kind: match.Visiting, Host: mt.Guild}
	m = s.put(m, standings.Player{Guild: match.NoServer, User: mt.Cy, Name: "Cy"})
	mt.Same(s, "the place", m.Place, match.Place{Kind: match.Visiting, Host: mt.Guild})
	mt.Same(s, "games away", s.list(persistence.Filter{User: mt.Ann, Stage: match.Playing, Channel: m.Channel, Page: everything}), []match.ID{m.ID})
	mt.Same(s, "games in the server", len(s.at(match.Playing, mt.Ann)), 0)
	mt.Same(s, "the server's residue", len(mt.Must(s.db.Residue(s.Context(), mt.Guild, 10)).Matches), 0)
	for _, user := range []match.UserID{mt.Ann, mt.Cy} {
		mt.Same(s, "guilds", mt.Must(s.db.Guilds(s.Context(), user)), []match.GuildID{match.NoServer})
	}
}
