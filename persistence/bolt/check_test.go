package bolt

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// surveyed returns the number of sound records in a file, and its faults, a line each.
func surveyed(t *testing.T, path string, how func(*Store) persistence.Stream) (records int, faults string) {
	t.Helper()
	s := mt.Must(OpenReadOnly(path))
	defer s.Close()
	for _, err := range how(s) {
		switch {
		case err == nil:
			records++
		case errors.Is(err, persistence.ErrDamaged):
			faults += err.Error() + "\n"
		default:
			t.Fatal(err)
		}
	}
	return records, faults
}

func checked(t *testing.T, path string) (records int, faults string) {
	t.Helper()
	return surveyed(t, path, func(s *Store) persistence.Stream { return s.Check(t.Context()) })
}

func TestCheckHoldsIndexesAndRecordsToEachOther(t *testing.T) {
	m, p := mt.Setup{ID: 7}.Playing("12"), mt.Rated(mt.Ann, 1600)
	writes := mt.Must(records.Plan(persistence.Change{Put: persistence.Records{Matches: []match.Match{m}, Players: []standings.Player{p}}}))
	for _, e := range append(writes[0].Entries(), writes[1].Entries()...) {
		index, other := bucket(e.Index.Name), []byte(e.Key)
		other[len(other)-9] ^= 1
		for want, edit := range map[string]func(*bbolt.Tx) error{
			" is wrong about ": func(tx *bbolt.Tx) error { return index.in(tx).Delete([]byte(e.Key)) },
			" is wrong about":  func(tx *bbolt.Tx) error { return index.in(tx).Put([]byte(e.Key), []byte("?")) },
			" has an entry ":   func(tx *bbolt.Tx) error { return index.in(tx).Put(other, entryValue(e)) },
		} {
			path := saved(t, putMatches(m), putPlayers(p))
			edited(t, path, edit)
			if records, faults := checked(t, path); records != 2 || strings.Count(faults, "\n") != 1 || !strings.Contains(faults, string(index)+want) {
				t.Errorf("got %d records and %q, want one fault with %q", records, faults, string(index)+want)
			}
		}
	}
}

// withBadPage returns a file of 60 games in which the page that holds the 30th is overwritten, and the number on that page.
func withBadPage(t *testing.T, fill byte) (path string, lost int) {
	t.Helper()
	data, _ := populated(t)
	size := os.Getpagesize()
	page := data[bytes.Index(data, []byte(`{"id":"30"`))/size*size:][:size]
	lost = bytes.Count(page, []byte(`{"id":`))
	copy(page, bytes.Repeat([]byte{fill}, size))
	path = newPath(t)
	check(t, os.WriteFile(path, data, 0o600))
	return path, lost
}

func TestADamagedPageCostsADumpOnlyWhatIsOnIt(t *testing.T) {
	for _, fill := range []byte{0, 0xff} {
		path, lost := withBadPage(t, fill)
		records, faults := surveyed(t, path, func(s *Store) persistence.Stream { return s.Dump(t.Context()) })
		mt.Same(t, "records", records, 60-lost)
		if _, found := checked(t, path); !strings.HasPrefix(faults, "part of matches is lost") || found != faults {
			t.Errorf("the dump found %q and the check %q", faults, found)
		}
	}
}

func TestCheckFindsPagesThatAreNeitherUsedNorFree(t *testing.T) {
	data, freelist := populated(t)
	clear(data[freelist+10:][:2]) // the number of free pages
	path := newPath(t)
	check(t, os.WriteFile(path, data, 0o600))
	if _, faults := checked(t, path); !strings.Contains(faults, "unreachable") {
		t.Errorf("got %q", faults)
	}
}

func TestAFullDiskRefusesCommitsUntilThereIsSpace(t *testing.T) {
	path := newPath(t)
	s, ctx := opened(t, path), t.Context()
	limit := func(size int) {
		check(t, s.db.Update(func(*bbolt.Tx) error { s.db.MaxSize = size; return nil }))
	}
	check(t, s.Commit(ctx, putMatches(mt.Setup{}.Playing(""))))
	var many []match.Match
	for id := range match.ID(3000) {
		many = append(many, mt.Setup{ID: 2 + id}.Challenged())
	}
	limit(int(mt.Must(os.Stat(path)).Size()))
	if err := s.Commit(ctx, putMatches(many...)); !errors.Is(err, bolterrors.ErrMaxSizeReached) {
		t.Fatalf("a commit gave %v", err)
	}
	if _, err := s.Match(ctx, 2); !errors.Is(err, persistence.ErrNotFound) {
		t.Errorf("a refused match gave %v", err)
	}
	mt.Same(t, "the earlier game", mt.Must(s.Match(ctx, 1)).Stage, match.Playing)
	limit(0)
	check(t, s.Commit(ctx, putMatches(many...)))
}

func TestALoadOfManyBatchesIsWhole(t *testing.T) {
	path := newPath(t)
	s := mt.Must(Open(path))
	check(t, errors.Join(s.Load(t.Context(), history(loadBatch)), s.Close()))
	records, faults := checked(t, path)
	mt.Same(t, "records", records, loadBatch+loadBatch/gamesPerPlayer)
	mt.Same(t, "faults", faults, "")
}
