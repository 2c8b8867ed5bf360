package postgres

import (
	"errors"
	"strings"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/pgtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

func put(t *testing.T, s *Store, m match.Match, players ...standings.Player) error {
	return s.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: []match.Match{m}, Players: players}})
}

func drain(stream persistence.Stream) (records int, errs []error) {
	for _, err := range stream {
		if err != nil {
			errs = append(errs, err)
		} else {
			records++
		}
	}
	return records, errs
}

func spoiled(t *testing.T, sql string) *Store {
	url := pgtest.URL(t)
	s := mustOpen(t, url)
	if err := s.Load(t.Context(), storetest.Stream(storetest.Sample()...)); err != nil {
		t.Fatal(err)
	}
	pgtest.Exec(t, url, sql)
	return s
}

func TestADamagedRecordIsLostAlone(t *testing.T) {
	ctx := t.Context()
	s := spoiled(t, `UPDATE matches SET record = '{' WHERE match_id = 9; UPDATE players SET revision = 99 WHERE user_id = `+mt.Bob.String())
	if _, err := s.Match(ctx, 9); !errors.Is(err, persistence.ErrDamaged) {
		t.Errorf("reading it: %v", err)
	}
	mt.Same(t, "the player", mt.Must(s.Player(ctx, mt.Guild, mt.Bob)), standings.Player{Guild: mt.Guild, User: mt.Bob})
	mt.Same(t, "the leader", mt.Must(s.Ranking(ctx, mt.Guild, standings.Overall, persistence.Page{Limit: 1}))[0].User, mt.Ann)
	mt.Same(t, "the first due", mt.Must(s.Due(ctx, mt.Now.AddDate(1, 0, 0), 1))[0].Match, 10)
	records, errs := drain(s.Dump(ctx))
	mt.Same(t, "records and faults", [2]int{records, len(errs)}, [2]int{len(storetest.Sample()) - 2, 2})

	if err := put(t, s, mt.Setup{ID: 11}.Playing(""), mt.Rated(mt.Bob, 1400)); err != nil {
		t.Fatalf("starting afresh: %v", err)
	}
	mt.Same(t, "the new player's revision", mt.Must(s.Player(ctx, mt.Guild, mt.Bob)).Revision, 1)
}

func TestCheckNamesEachWrongIndex(t *testing.T) {
	s := spoiled(t, `DELETE FROM index_entries WHERE name = 'ranks' AND substr(owner, 9) = int8send(`+mt.Ann.String()+`);
		INSERT INTO index_entries VALUES ('due', int8send(1) || int8send(8), '', 'matches', int8send(8));
		UPDATE index_entries SET value = int8send(77) || substr(value, 9) WHERE name = 'seats' AND owner = int8send(9);
		INSERT INTO index_entries VALUES ('guild_matches', int8send(1) || int8send(99), '', 'matches', int8send(99))`)
	records, errs := drain(s.Check(t.Context()))
	mt.Same(t, "records and faults", [2]int{records, len(errs)}, [2]int{len(storetest.Sample()), 4})
	for i, err := range errs {
		if index := []string{"ranks", "due", "seats", "guild_matches"}[i]; !errors.Is(err, persistence.ErrDamaged) || !strings.Contains(err.Error(), index) {
			t.Errorf("got %v, want damage in %s", err, index)
		}
	}
}

func TestALoadOfSeveralBatchesChecksClean(t *testing.T) {
	s, won := mustOpen(t, pgtest.URL(t)), mt.Setup{}.WonBy(mancala.A)
	records := make([]persistence.Record, loadBatch+1)
	for i := range records {
		m := won
		m.ID, m.Revision = match.ID(i+1), 1
		records[i].Match = &m
	}
	if err := s.Load(t.Context(), storetest.Stream(records...)); err != nil {
		t.Fatal(err)
	}
	if found, errs := drain(s.Check(t.Context())); found != len(records) || errs != nil {
		t.Errorf("found %d of %d records, and %v", found, len(records), errs)
	}
}
