package bolt

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
	"mancalabot/persistence/storetest"
)

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "mancala.db") }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// opened returns the store in a file, which must still be consistent when the test ends.
func opened(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	check(t, err)
	t.Cleanup(func() {
		check(t, s.db.View(func(tx *bbolt.Tx) (all error) {
			for err := range tx.Check() {
				all = errors.Join(all, err)
			}
			return all
		}))
		check(t, s.Close())
	})
	return s
}

func putMatches(m ...match.Match) persistence.Change {
	return persistence.Change{Put: persistence.Records{Matches: m}}
}

func putPlayers(p ...standings.Player) persistence.Change {
	return persistence.Change{Put: persistence.Records{Players: p}}
}

// saved returns the path of a closed file that holds the changes.
func saved(t *testing.T, changes ...persistence.Change) string {
	t.Helper()
	path := newPath(t)
	s := mt.Must(Open(path))
	for _, change := range changes {
		check(t, s.Commit(t.Context(), change))
	}
	check(t, s.Close())
	return path
}

func TestKeepsTheStoreContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) persistence.Store { return opened(t, newPath(t)) })
}

func TestRecordsAndSeatsSurviveReopening(t *testing.T) {
	m, p := mt.Setup{}.Playing("1166").Stale(), mt.Rated(mt.Ann, 1600)
	path := saved(t, putMatches(m), putPlayers(p))
	s, ctx := opened(t, path), t.Context()
	m.Revision, p.Revision = 1, 1
	mt.Same(t, "match", mt.Must(s.Match(ctx, m.ID)), m)
	mt.Same(t, "ranking", mt.Must(s.Ranking(ctx, mt.Guild, standings.Overall, persistence.Page{Limit: 9})), []standings.Player{p})
	mt.Same(t, "due", mt.Must(s.Due(ctx, mt.Now, 9)), []persistence.Appointment{{Match: m.ID, At: mt.Now}})
	mt.Same[error](t, "a second seat", s.Commit(ctx, putMatches(mt.Setup{ID: 2}.Playing(""))), persistence.SeatTakenError{User: mt.Bob})
	mt.Same(t, "files in the folder", len(mt.Must(os.ReadDir(filepath.Dir(path)))), 1)
}

func TestAClosedStoreFailsWithoutHanging(t *testing.T) {
	s := mt.Must(Open(newPath(t)))
	check(t, s.Close())
	if _, err := s.Match(t.Context(), 1); err == nil || errors.Is(err, persistence.ErrNotFound) {
		t.Errorf("a read gave %v", err)
	}
	if s.Commit(t.Context(), putMatches(mt.Setup{}.Challenged())) == nil {
		t.Error("a commit succeeded")
	}
}

// flip changes the lowest bit of the last byte of text, wherever the file holds it.
func flip(t *testing.T, path, text string) {
	t.Helper()
	data, damaged := mt.Must(os.ReadFile(path)), []byte(text)
	if !bytes.Contains(data, damaged) {
		t.Fatalf("the file does not hold %s", text)
	}
	damaged[len(damaged)-1] ^= 1
	check(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(text), damaged), 0o600))
}

func TestAFlippedBitCostsOneMatchAndFreesItsSeats(t *testing.T) {
	path := saved(t, putMatches(
		mt.Setup{ID: 3}.Playing("12").Stale(), mt.Setup{ID: 2, Channel: 2}.Playing("").Stale(), mt.Setup{ID: 1, Channel: 3}.Playing(""),
	))
	flip(t, path, `"moves":"12`) // to a game that is legal too
	s, ctx := opened(t, path), t.Context()
	playing := func(offset, limit int) (ids []match.ID) {
		page := persistence.Page{Offset: offset, Limit: limit}
		for _, m := range mt.Must(s.Matches(ctx, persistence.Filter{Guild: mt.Guild, User: mt.Ann, Stage: match.Playing, Page: page})) {
			ids = append(ids, m.ID)
		}
		return ids
	}

	if _, err := s.Match(ctx, 3); !errors.Is(err, persistence.ErrDamaged) {
		t.Errorf("reading the damaged match gave %v", err)
	}
	mt.Same(t, "first page", playing(0, 1), []match.ID{2})
	mt.Same(t, "second page", playing(1, 1), []match.ID{1})
	mt.Same(t, "due", mt.Must(s.Due(ctx, mt.Now, 9)), []persistence.Appointment{{Match: 2, At: mt.Now}})
	check(t, s.Commit(ctx, putMatches(mt.Setup{ID: 4}.Playing(""))))

	check(t, s.Commit(ctx, putMatches(mt.Setup{ID: 3}.WonBy(mancala.A))))
	mt.Same(t, "games once it is replaced", playing(0, 9), []match.ID{4, 2, 1})
	mt.Same(t, "due once it is replaced", mt.Must(s.Due(ctx, mt.Now, 9)), []persistence.Appointment{{Match: 2, At: mt.Now}})
}

func TestADamagedPlayerStartsAfreshAndIsRankedOnce(t *testing.T) {
	path := saved(t, putPlayers(mt.Rated(mt.Ann, 1777), mt.Rated(mt.Bob, 1600), mt.Rated(mt.Cy, 1500)))
	flip(t, path, `"value":1777`)
	s, ctx := opened(t, path), t.Context()
	mt.Same(t, "the damaged record", mt.Must(s.Player(ctx, mt.Guild, mt.Ann)), standings.Player{Guild: mt.Guild, User: mt.Ann})
	check(t, s.Commit(ctx, putPlayers(mt.Rated(mt.Ann, 1400))))

	var users []match.UserID
	for offset := range 5 {
		for _, p := range mt.Must(s.Ranking(ctx, mt.Guild, standings.Overall, persistence.Page{Offset: offset, Limit: 1})) {
			users = append(users, p.User)
		}
	}
	mt.Same(t, "the ranking, page by page", users, []match.UserID{mt.Bob, mt.Cy, mt.Ann})
}
