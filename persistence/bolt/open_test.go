package bolt

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
)

// refused expects Open to fail with one line that names the file and gives the advice, and to change nothing.
func refused(t *testing.T, path, advice string) error {
	t.Helper()
	before, _ := os.ReadFile(path)
	s, err := Open(path)
	if err == nil {
		t.Fatal("the file was opened, and closing it gave", s.Close())
	}
	if text := err.Error(); !strings.Contains(text, advice) || !strings.Contains(text, path) || strings.Contains(text, "\n") {
		t.Errorf("got %q, want one line with the path and %q", text, advice)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
	return err
}

// refusedFile also expects no lock to remain: with sound bytes written over it, the very same file opens.
func refusedFile(t *testing.T, data, sound []byte, advice string) {
	t.Helper()
	path := newPath(t)
	check(t, os.WriteFile(path, data, 0o600))
	_ = refused(t, path, advice)
	check(t, os.WriteFile(path, sound, 0o600))
	check(t, mt.Must(Open(path)).Close())
}

// edited returns the bytes of a bbolt file after a transaction.
func edited(t *testing.T, path string, edit func(*bbolt.Tx) error) []byte {
	t.Helper()
	db := mt.Must(bbolt.Open(path, 0o600, nil))
	check(t, errors.Join(db.Update(edit), db.Close()))
	return mt.Must(os.ReadFile(path))
}

// populated returns the bytes of a file of many pages, up to the last in use, and where its list of free pages is.
func populated(t *testing.T) (data []byte, freelist int) {
	t.Helper()
	var games []match.Match
	for id := range match.ID(60) {
		games = append(games, mt.Setup{ID: 1 + id}.Challenged())
	}
	path := saved(t, putMatches(games...))
	db := mt.Must(bbolt.Open(path, 0o600, nil))
	defer db.Close()
	check(t, db.View(func(tx *bbolt.Tx) error {
		data = mt.Must(os.ReadFile(path))[:tx.Size()]
		for id := 0; id*os.Getpagesize() < len(data); id++ {
			if mt.Must(tx.Page(id)).Type == "freelist" {
				freelist = id * os.Getpagesize()
			}
		}
		return nil
	}))
	return data, freelist
}

func TestAnUnusableFileIsLeftAloneWithAdvice(t *testing.T) {
	const foreign, restore = "is not a mancalabot database: set MANCALA_DB", "restore it from a backup"
	sound, freelist := populated(t)
	meta := func(k []byte, value string) []byte {
		return edited(t, saved(t), func(tx *bbolt.Tx) error { return metaBucket.in(tx).Put(k, []byte(value)) })
	}
	badPage := bytes.Clone(sound)
	clear(badPage[freelist:][:os.Getpagesize()])

	for name, c := range map[string]struct {
		data   []byte
		advice string
	}{
		"empty":           {nil, "is empty or cut short: " + restore},
		"a line of text":  {[]byte("DISCORD_TOKEN=not-a-database\n"), foreign},
		"a page of text":  {bytes.Repeat([]byte("seed "), 1000), foreign},
		"pages of text":   {bytes.Repeat([]byte("seed "), 20000), foreign},
		"newer":           {meta(formatKey, strconv.Itoa(persistence.Format+1)), "upgrade mancalabot"},
		"a broken format": {meta(formatKey, "?"), restore},
		"more migrations": {meta(migrationsKey, strconv.Itoa(len(migrations)+1)), "upgrade mancalabot"},
		"a broken count":  {meta(migrationsKey, "-1"), restore},
		"a damaged page":  {badPage, restore},
		"a lost bucket":   {edited(t, saved(t), func(tx *bbolt.Tx) error { return tx.DeleteBucket([]byte("seats")) }), restore},
		"another program's": {edited(t, newPath(t), func(tx *bbolt.Tx) error {
			_, err := tx.CreateBucket([]byte("matches"))
			return err
		}), foreign},
	} {
		t.Run(name, func(t *testing.T) { refusedFile(t, c.data, sound, c.advice) })
	}
}

func TestAFileCutAnywhereIsCalledCutShort(t *testing.T) {
	sound, _ := populated(t)
	lengths := []int{1, 19, 20, 100, len(sound) - 1}
	for n := os.Getpagesize() / 2; n < len(sound); n += os.Getpagesize() / 2 {
		lengths = append(lengths, n)
	}
	for _, n := range lengths {
		t.Run(strconv.Itoa(n), func(t *testing.T) { refusedFile(t, sound[:n], sound, "cut short: restore it from a backup") })
	}
}

func TestAPathThatCannotBeAFileGetsAdvice(t *testing.T) {
	_ = refused(t, t.TempDir(), "is a folder: set MANCALA_DB")
	_ = refused(t, filepath.Join(t.TempDir(), "missing", "mancala.db"), "a folder that exists")
	_ = refused(t, filepath.Join(saved(t), "mancala.db"), "a folder that exists")

	dir := t.TempDir()
	_ = refused(t, filepath.Join(dir, "data")+"/", "is a folder: set MANCALA_DB to a file")
	mt.Same(t, "files made", len(mt.Must(os.ReadDir(dir))), 0)
}

func TestASecondProcessIsTurnedAwayAndTheFirstCarriesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPath(t)
		first := opened(t, path)
		if err := refused(t, path, "stop the other mancalabot"); !errors.Is(err, ErrLocked) {
			t.Errorf("got %v, want ErrLocked", err)
		}
		check(t, first.Commit(t.Context(), putMatches(mt.Setup{}.Challenged())))
	})
}
