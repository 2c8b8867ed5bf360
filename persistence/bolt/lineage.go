package bolt

import (
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.etcd.io/bbolt"
)

// birth is when a database was made, in nanoseconds. Its snapshots share it, so it tells them from those of
// another database that had the same path. It is 0 in a file that format 1 made.
// It is kept as the meta bucket's sequence, where no version takes it for a record.
type birth uint64

func stampBirth(tx *bbolt.Tx) error {
	return metaBucket.in(tx).SetSequence(uint64(time.Now().UnixNano()))
}

// lineage is whose a file is, and whether it has anything to lose.
type lineage struct {
	birth    birth
	hasGames bool
}

func readLineage(db *bbolt.DB) (l lineage, err error) {
	err = guarded(db.View, func(tx *bbolt.Tx) error {
		l.birth = birth(metaBucket.in(tx).Sequence())
		l.hasGames = true // unless the page can be read, and says otherwise
		_ = safely(func() {
			first, _ := bucket("matches").in(tx).Cursor().First()
			l.hasGames = first != nil
		})
		return nil
	})
	return l, err
}

func lineageOf(path string) (lineage, error) {
	db, err := open(path, &bbolt.Options{ReadOnly: true})
	if err != nil {
		return lineage{}, err
	}
	defer db.Close()
	return readLineage(db)
}

// own lists the snapshots that are known to be of the shelf's database, oldest first. No other may be deleted.
func (s shelf) own(now time.Time) []time.Time {
	return slices.DeleteFunc(s.list(now), func(at time.Time) bool {
		l, err := lineageOf(s.path(at))
		return err != nil || l.birth != s.birth
	})
}

// shelfIn is the store's part of a folder of snapshots.
func (s *Store) shelfIn(dir string) shelf {
	shelf := newShelf(dir, s.db.Path())
	l, _ := readLineage(s.db) // opening the file has read the same page
	shelf.birth = l.birth
	return shelf
}

// family is the snapshots of one database.
type family struct {
	files    []string
	best     string // the newest, unless only an older one has games
	hasGames bool
}

// families sorts every readable snapshot on the shelf by its database, whatever a wrong clock has dated it.
func (s shelf) families() map[birth]family {
	var shelves []shelf
	for i := range migrations {
		shelves = append(shelves, s.before(i+1))
	}
	all, never := map[birth]family{}, time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	newest := map[birth]time.Time{}
	for _, part := range append(shelves, s) {
		for _, at := range part.list(never) {
			l, err := lineageOf(part.path(at))
			if err != nil {
				continue
			}
			f := all[l.birth]
			f.files = append(f.files, filepath.Base(part.path(at)))
			if l.hasGames && !f.hasGames || l.hasGames == f.hasGames && !at.Before(newest[l.birth]) {
				f.best, f.hasGames, newest[l.birth] = part.path(at), l.hasGames, at
			}
			all[l.birth] = f
		}
	}
	return all
}

// reportOthers logs the snapshots in dir that are of another database at this path. Those of an earlier one
// mean that it was lost. Those of a later one are what a restore leaves behind.
func (s *Store) reportOthers(dir string, log *slog.Logger) {
	path := s.db.Path()
	families := newShelf(dir, path).families()
	// Format 1 left no birth, so a file that it made in place of a lost one shows only by having no games.
	if l, err := readLineage(s.db); err == nil && l == (lineage{}) && families[0].hasGames {
		if err := guarded(s.db.Update, stampBirth); err != nil {
			log.Error("cannot tell this database from an earlier one in its snapshots", "err", err)
		}
	}
	ours := s.shelfIn(dir).birth
	for _, b := range slices.Sorted(maps.Keys(families)) {
		f := families[b]
		switch {
		case b < ours:
			log.Error("THE DATABASE MAY HAVE BEEN LOST: it is a new one, beside snapshots of an earlier one. "+
				"To get that back, stop the bot and run the restore command. If you meant to replace it, move or delete these snapshots",
				"restore", restoreCommand(path, f.best), "folder", dir, "snapshots", strings.Join(f.files, " "))
		case b > ours:
			log.Warn("snapshots of a later database than this one are kept until you delete them", "folder", dir, "snapshots", strings.Join(f.files, " "))
		}
	}
}

// RestoreCommand returns the shell command that puts the newest snapshot in the place of a file that is
// missing or unusable, or "" if the folder backups has none. It prefers a snapshot that has games.
func RestoreCommand(path, backups string) string {
	var pick family
	families := newShelf(backups, path).families()
	for _, b := range slices.Sorted(maps.Keys(families)) {
		if f := families[b]; f.hasGames && !pick.hasGames || f.hasGames == pick.hasGames && stampOf(f.best) >= stampOf(pick.best) {
			pick = f
		}
	}
	if pick.best == "" {
		return ""
	}
	return restoreCommand(path, pick.best)
}

func stampOf(snapshot string) string { return snapshot[max(0, len(snapshot)-len(stampLayout)):] }

// restoreCommand overwrites nothing: a file that is in the way gets a name that is free.
func restoreCommand(path, snapshot string) string {
	path = absolute(path)
	restore := fmt.Sprintf("cp %s %s", shellWord(absolute(snapshot)), shellWord(path))
	if absent(path) {
		return restore
	}
	aside := path + ".old"
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			return fmt.Sprintf("mv %s %s && %s", shellWord(path), shellWord(aside), restore)
		}
		aside = fmt.Sprintf("%s.old%d", path, n)
	}
}

var plainWord = regexp.MustCompile(`^[\w./:-]+$`)

func shellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
