package records_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/pgtest"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
	"mancalabot/persistence/internal/records"
	"mancalabot/persistence/postgres"
	"mancalabot/persistence/storetest"
)

// onEachBackend runs a test with a way to start a bot's store on one database, which first stops the last.
func onEachBackend(t *testing.T, test func(t *testing.T, restart func() persistence.Store)) {
	run := func(t *testing.T, open func() persistence.Store) {
		s := open()
		t.Cleanup(func() { _ = s.Close() })
		test(t, func() persistence.Store {
			mt.Same(t, "closing", s.Close(), nil)
			s = open()
			return s
		})
	}
	t.Run("bolt", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "mancala.db")
		run(t, func() persistence.Store { return mt.Must(bolt.Open(path)) })
	})
	t.Run("postgres", func(t *testing.T) {
		url := pgtest.URL(t)
		run(t, func() persistence.Store { return mt.Must(postgres.Open(t.Context(), url)) })
	})
}

// redefine changes an index until undo is called, or the test ends.
func redefine(t *testing.T, name string, change func(*records.Index)) (undo func()) {
	for _, kind := range records.Kinds {
		for _, index := range kind.Indexes {
			if index.Name == name {
				was := *index
				change(index)
				undo = func() { *index = was }
				t.Cleanup(undo)
			}
		}
	}
	return undo
}

func put(t *testing.T, s persistence.Store, m match.Match) error {
	return s.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}})
}

func sound(t *testing.T, s persistence.Store) {
	t.Helper()
	for _, err := range s.Check(t.Context()) {
		mt.Same(t, "a fault", err, nil)
	}
}

func TestAChangedTimingConstantOrphansNoGame(t *testing.T) {
	for _, shift := range []time.Duration{-time.Minute, 48 * time.Hour} {
		onEachBackend(t, func(t *testing.T, restart func() persistence.Store) {
			// The last release worked out other times from the same records, and the version was not raised.
			undo := redefine(t, "due", func(i *records.Index) {
				i.Derive = func(r *persistence.Record, add func(key, value records.Key)) {
					add(records.KeyOf(uint64(r.Match.DueAt().Add(shift).UnixMilli()), uint64(r.Match.ID)), "")
				}
			})
			m := mt.Setup{}.Playing("12")
			mt.Same(t, "saving", put(t, restart(), m), nil)
			undo()

			s, at := restart(), m.DueAt()
			mt.Same(t, "due early", mt.Must(s.Due(t.Context(), at.Add(-time.Millisecond), 9)), nil)
			mt.Same(t, "due", mt.Must(s.Due(t.Context(), at, 9)), []persistence.Appointment{{Match: m.ID, At: at}})
			m.Revision++
			mt.Same(t, "the game", mt.Must(s.Match(t.Context(), m.ID)), m)
			sound(t, s)
		})
	}
}

func TestAnIndexIsRebuiltOnlyWhenItsVersionChanges(t *testing.T) {
	onEachBackend(t, func(t *testing.T, restart func() persistence.Store) {
		undo := redefine(t, "all_servers", func(i *records.Index) {
			i.Version++
			i.Derive = func(r *persistence.Record, add func(key, value records.Key)) {
				add(records.KeyOf(^uint64(r.Server.Guild)), "")
			}
		})
		s := restart()
		mt.Same(t, "loading", s.Load(t.Context(), storetest.Stream(storetest.Sample()...)), nil)
		mt.Same(t, "the first of the old order", mt.Must(s.Servers(t.Context()))[0].Guild, 10)
		undo()
		s = restart()
		mt.Same(t, "the first of the new order", mt.Must(s.Servers(t.Context()))[0].Guild, 9)
		sound(t, s)

		redefine(t, "all_servers", func(i *records.Index) {
			i.Derive = func(*persistence.Record, func(key, value records.Key)) { t.Error("a start read the servers") }
		})
		restart()
	})
}

func TestReplicasRebuildTogetherAndAnOlderOneStopsWriting(t *testing.T) {
	url := pgtest.URL(t)
	older := mt.Must(postgres.Open(t.Context(), url))
	defer older.Close()
	mt.Same(t, "loading", older.Load(t.Context(), storetest.Stream(storetest.Sample()...)), nil)

	undo := redefine(t, "seats", func(i *records.Index) { i.Version++ })
	var replicas sync.WaitGroup
	for id := range match.ID(4) {
		replicas.Go(func() {
			s := mt.Must(postgres.Open(t.Context(), url))
			defer s.Close()
			mt.Same(t, "saving", put(t, s, mt.Setup{ID: 20 + id}.Challenged()), nil)
			sound(t, s)
		})
	}
	replicas.Wait()
	undo()
	if err := put(t, older, mt.Setup{ID: 30}.Challenged()); err == nil || !strings.Contains(err.Error(), "same version on every replica") {
		t.Errorf("the older replica's commit gave %v", err)
	}
}

func TestEveryKindIsDeclaredOnceAndSampled(t *testing.T) {
	names := map[string]int{}
	err := records.Restore(storetest.Stream(storetest.Sample()...), func(row *records.Row) error {
		names[row.Kind.Name] = 1
		return nil
	})
	mt.Same(t, "restoring", err, nil)
	for _, kinds := range []int{len(records.Kinds), reflect.TypeFor[persistence.Record]().NumField(), reflect.TypeFor[persistence.Records]().NumField()} {
		mt.Same(t, "kinds in the sample", len(names), kinds)
	}
	for _, kind := range records.Kinds {
		for _, index := range kind.Indexes {
			names[index.Name]++
			mt.Same(t, "uses of the name "+index.Name, names[index.Name], 1)
		}
	}
}
