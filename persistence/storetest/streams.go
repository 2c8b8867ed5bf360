package storetest

import (
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/prefs"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/replica"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

// Sample returns records of every kind, in the order of a dump.
func Sample() []persistence.Record {
	ann, bob := mt.Rated(mt.Ann, 1500.1234567890123), mt.Rated(mt.Bob, 1600)
	ann.Revision, bob.Revision, bob.Name = 4, 5, "Bób <b> 🌰"
	records := []persistence.Record{
		{Uptime: &replica.Uptime{Revision: 1 << 40, Seen: mt.Now, Down: 7}},
		{Server: &prefs.Server{Guild: 9, Revision: 1, Removed: mt.Now}},
		{Server: &prefs.Server{Guild: 10, Revision: 2, Rules: mancala.Oware, Joined: true}},
		{Profile: &prefs.Profile{User: mt.Ann, Revision: 3, Plain: true, Puzzles: puzzle.Record{
			Streak: puzzle.Streak{Days: 2, Best: 5, Last: "2026-03-01"},
			Kalah:  puzzle.Attempt{Date: "2026-03-01", Wrong: "3 41", Solved: true, SharedIn: [3]match.ChannelID{7}},
		}}},
		{Player: &ann},
		{Player: &bob},
		{Score: &monthly.Score{Guild: mt.Guild, Month: 202603, User: mt.Ann, Revision: 2, Rivals: []monthly.Rival{
			{User: mt.Bob, Results: []monthly.Earned{{Match: 8, Ladder: "classic", Points: 1}}},
		}}},
	}
	for _, m := range []match.Match{mt.Setup{ID: 8}.Drawn(), mt.Setup{ID: 9}.Playing("12").Stale(), mt.Setup{ID: 10}.Challenged()} {
		m.Revision = uint64(m.ID)
		records = append(records, persistence.Record{Match: &m})
	}
	m := mt.Setup{ID: 11}.Challenged()
	t := mt.Must(tournament.New(match.Act{ID: m.ID, User: mt.Ann, Guild: m.Guild, Channel: m.Channel}, "Ann", match.Terms{Start: m.Game.Start()}, mt.Now.Add(30*24*time.Hour)))
	t.Revision = 2
	return append(records, persistence.Record{Tournament: &t}, persistence.Record{Lease: &replica.Lease{Revision: 6, Holder: "replica", Until: mt.Now}})
}

// Stream yields the records.
func Stream(records ...persistence.Record) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		for _, r := range records {
			if !yield(r, nil) {
				return
			}
		}
	}
}

func (s store) all(stream persistence.Stream) (records []persistence.Record) {
	s.Helper()
	for r, err := range stream {
		s.expect("stream", err, nil)
		records = append(records, r)
	}
	return records
}

func (s store) load(records ...persistence.Record) error {
	return s.db.Load(s.Context(), Stream(records...))
}

func dumpOrder(s store) {
	mt.Same(s, "an empty dump", s.all(s.db.Dump(s.Context())), nil)
	backwards := Sample()
	slices.Reverse(backwards)
	s.expect("load", s.load(backwards...), nil)
	last := s.put(mt.Setup{ID: 11, Channel: 5}.Playing(""))
	want := Sample()
	want = slices.Insert(want, slices.IndexFunc(want, func(r persistence.Record) bool { return r.Tournament != nil }), persistence.Record{Match: &last})
	mt.Same(s, "the dump", s.all(s.db.Dump(s.Context())), want)
	mt.Same(s, "the check", s.all(s.db.Check(s.Context())), want)
}

func dumpMoment(s store) {
	s.expect("load", s.load(Sample()...), nil)
	var got []persistence.Record
	for r, err := range s.db.Dump(s.Context()) {
		s.expect("dump", err, nil)
		if got = append(got, r); len(got) == 1 {
			s.put(mt.Setup{ID: 11}.Challenged())
		}
	}
	mt.Same(s, "the dump", got, Sample())
}

func load(s store) {
	s.expect("load", s.load(Sample()...), nil)
	mt.Same(s, "games", s.at(match.Playing, mt.Bob), []match.ID{9})
	mt.Same(s, "ranking", s.ranked(standings.Overall, everything), []match.UserID{mt.Bob, mt.Ann})
	mt.Same(s, "meetings", len(mt.Must(s.db.Meetings(s.Context(), mt.Guild, mt.Ann, mt.Bob))), 1)
	mt.Same(s, "due", mt.Must(s.db.Due(s.Context(), mt.Now, 9)), []persistence.Appointment{{Match: 9, At: mt.Now}})
	s.expect("a second seat", s.try([]match.Match{mt.Setup{ID: 11}.Playing("")}), persistence.SeatTakenError{User: mt.Bob})
	mt.Same(s, "the lease's holder", mt.Must(s.db.Lease(s.Context())).Holder, "replica")
	mt.Same(s, "the next revision", s.put(s.match(9)).Revision, 10)
}

func loadNeedsEmpty(s store) {
	s.expect("commit", s.commit(persistence.Records{Uptime: []replica.Uptime{{Seen: mt.Now}}}), nil)
	s.expect("load", s.load(Sample()[1:]...), persistence.ErrNotEmpty)
	mt.Same(s, "records", len(s.all(s.db.Dump(s.Context()))), 1)
}

func loadAtomicity(s store) {
	seated := mt.Setup{ID: 11}.Playing("")
	seated.Revision = 1
	refuse := func(bad persistence.Record) error {
		s.Helper()
		err := s.load(append(Sample(), bad, persistence.Record{Server: &prefs.Server{Guild: 77, Revision: 1}})...)
		if refusal, ok := errors.AsType[persistence.RecordError](err); !ok || refusal.Index != len(Sample()) {
			s.Fatalf("got %v, want record %d refused", err, len(Sample())+1)
		}
		return err
	}
	for _, again := range Sample() {
		s.expect("a repeat", refuse(again), persistence.ErrDuplicate)
	}
	s.expect("a second seat", refuse(persistence.Record{Match: &seated}), persistence.SeatTakenError{User: mt.Bob})
	for _, invalid := range []persistence.Record{
		{},
		{Server: &prefs.Server{Guild: 1}},
		{Server: &prefs.Server{Guild: 1, Revision: 1, Clock: "2h"}},
		{Server: &prefs.Server{Guild: 1, Revision: 1}, Profile: &prefs.Profile{User: mt.Cy, Revision: 1}},
	} {
		_ = refuse(invalid)
	}
	cut := errors.New("cut short")
	s.expect("a stream that fails", s.db.Load(s.Context(), func(yield func(persistence.Record, error) bool) {
		_ = yield(Sample()[0], nil) && yield(persistence.Record{}, cut)
	}), cut)

	mt.Same(s, "what is left", s.all(s.db.Dump(s.Context())), nil)
	s.expect("a sound load", s.load(Sample()...), nil)
}
