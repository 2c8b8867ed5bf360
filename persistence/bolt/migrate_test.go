package bolt

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
	stored "mancalabot/persistence/internal/records"
)

// format1 returns the path and bytes of a copy of the file that the first release wrote.
func format1(t *testing.T) (path string, data []byte) {
	path, data = newPath(t), mt.Must(os.ReadFile("../../testdata/format1/mancala.db"))
	check(t, os.WriteFile(path, data, 0o600))
	return path, data
}

func backupsOf(path string) string { return filepath.Join(filepath.Dir(path), "backups") }

func snapshotsOf(path string) []string {
	return mt.Must(filepath.Glob(filepath.Join(backupsOf(path), "*")))
}

// contents returns the version and the records of a file, which must be sound.
func contents(t *testing.T, path string) (v version, records []persistence.Record) {
	t.Helper()
	s := mt.Must(OpenReadOnly(path))
	defer s.Close()
	for r, err := range s.Check(t.Context()) {
		check(t, err)
		records = append(records, r)
	}
	check(t, s.db.View(func(tx *bbolt.Tx) (err error) {
		v, err = readVersion(tx)
		return err
	}))
	return v, records
}

func holds(t *testing.T, path string, want version, records []persistence.Record) {
	t.Helper()
	v, got := contents(t, path)
	if v != want {
		t.Errorf("%s has version %v, want %v", path, v, want)
	}
	mt.Same(t, "records", got, records)
}

func unchanged(t *testing.T, path string, data []byte) {
	t.Helper()
	if !bytes.Equal(mt.Must(os.ReadFile(path)), data) {
		t.Error("the file was changed")
	}
}

// later makes the package a later version of itself for the rest of a test: it has a new bucket, a new
// index, and another definition of an old one. It calls visit whenever it indexes a match.
func later(t *testing.T, visit func()) {
	matches := stored.Kinds[slices.IndexFunc(stored.Kinds, func(k *stored.Kind) bool { return k.Name == "matches" })]
	list, indexes, old := migrations, matches.Indexes, *matches.Indexes[0]
	t.Cleanup(func() { migrations, matches.Indexes, *indexes[0] = list, indexes, old })
	migrations = append(slices.Clone(list), []bucket{"notes"})
	indexes[0].Version++
	indexes[0].Derive = func(r *persistence.Record, add func(key, value stored.Key)) {
		old.Derive(r, func(key, value stored.Key) { add("later"+key, value) })
	}
	matches.Indexes = append(slices.Clone(indexes), &stored.Index{Name: "channels", Version: 1, Kind: matches,
		Derive: func(r *persistence.Record, add func(key, value stored.Key)) {
			visit()
			add(stored.KeyOf(uint64(r.Match.Channel), uint64(r.Match.ID)), "")
		}})
}

func TestAnOlderFileIsReadAsItIsAndUpgradedOnceAfterASnapshot(t *testing.T) {
	path, data := format1(t)
	old, records := contents(t, path)
	mt.Same(t, "records", len(records), 16)
	unchanged(t, path, data)
	mt.Same(t, "snapshots after reading", snapshotsOf(path), nil)

	for range 2 {
		check(t, mt.Must(Open(path)).Close())
		holds(t, path, latest(), records)
		mt.Same(t, "snapshots", len(snapshotsOf(path)), 1)
		holds(t, snapshotsOf(path)[0], old, records)
	}
}

func TestANewFileNeedsNoSnapshot(t *testing.T) {
	mt.Same(t, "snapshots", snapshotsOf(saved(t)), nil)
}

func TestABucketOrAnIndexIsOneMoreEntry(t *testing.T) {
	first, _ := format1(t)
	second, _ := format1(t)
	check(t, mt.Must(Open(second)).Close())
	_, records := contents(t, first)

	t.Run("a later version", func(t *testing.T) {
		later(t, func() {})
		for _, path := range []string{first, second} {
			_, before := contents(t, path)
			mt.Same(t, "records before the upgrade", before, records)
			check(t, mt.Must(Open(path)).Close())
			holds(t, path, version{persistence.Format, len(migrations), stored.Versions()}, records)
		}
	})
	_ = refused(t, second, "upgrade mancalabot")
}

func TestADamagedRecordDoesNotStopAnUpgrade(t *testing.T) {
	path := saved(t, putMatches(mt.Setup{}.Playing("12"), mt.Setup{ID: 2}.Challenged()))
	flip(t, path, `"moves":"12`)
	later(t, func() {})
	check(t, mt.Must(Open(path)).Close())
	records, faults := checked(t, path)
	mt.Same(t, "sound records", records, 1)
	mt.Same(t, "faults", strings.Count(faults, "\n"), 1)
}

func TestADamagedIndexStopsAnUpgradeButNotAnExport(t *testing.T) {
	var games []match.Match
	for id := range match.ID(100) {
		games = append(games, mt.Setup{ID: 1 + id}.Challenged())
	}
	path := saved(t, putMatches(games...))
	data, db := mt.Must(os.ReadFile(path)), mt.Must(open(path, &bbolt.Options{ReadOnly: true}))
	check(t, db.View(func(tx *bbolt.Tx) error {
		size := db.Info().PageSize
		clear(data[int(bucket("seats").in(tx).Root())*size:][:size])
		return nil
	}))
	check(t, db.Close())
	check(t, os.WriteFile(path, data, 0o600))

	later(t, func() {})
	_ = refused(t, path, "mancalabot export")
	records, faults := surveyed(t, path, func(s *Store) persistence.Stream { return s.Dump(t.Context()) })
	mt.Same(t, "records", records, len(games))
	mt.Same(t, "faults", faults, "")
}

func TestWithoutASnapshotThereIsNoUpgrade(t *testing.T) {
	path, _ := format1(t)
	check(t, os.WriteFile(backupsOf(path), nil, 0o600))
	_ = refused(t, path, "set MANCALA_BACKUP_DIR")
	check(t, mt.Must(OpenWithBackups(path, t.TempDir())).Close())
}

func TestAKillDuringAnUpgradeLosesNothing(t *testing.T) {
	const pathVariable, countVariable = "MANCALA_TEST_UPGRADE", "MANCALA_TEST_KILL_AT"
	if path := os.Getenv(pathVariable); path != "" {
		left := mt.Must(strconv.Atoi(os.Getenv(countVariable)))
		later(t, func() {
			left--
			if left == 0 {
				mt.Must(os.Stdout.WriteString("killed"))
				check(t, mt.Must(os.FindProcess(os.Getpid())).Kill())
				select {}
			}
		})
		opened(t, path)
		return
	}

	path, _ := format1(t)
	old, records := contents(t, path)
	later(t, func() {})
	for _, atMatch := range []string{"1", "5", "10"} {
		bot := exec.CommandContext(t.Context(), mt.Must(os.Executable()), "-test.run=^"+t.Name()+"$")
		bot.Env = append(os.Environ(), pathVariable+"="+path, countVariable+"="+atMatch)
		if out, err := bot.Output(); err == nil || string(out) != "killed" {
			t.Fatalf("the upgrade was not killed: %v: %s", err, out)
		}
		holds(t, path, old, records)
		mt.Same(t, "snapshots", len(snapshotsOf(path)), 1)
		holds(t, snapshotsOf(path)[0], old, records)
	}
	check(t, mt.Must(Open(path)).Close())
	holds(t, path, latest(), records)
}

func TestAnUpgradeCutOffInItsWritesStartsOver(t *testing.T) {
	path, data := format1(t)
	old, records := contents(t, path)
	later(t, func() {})
	check(t, mt.Must(Open(path)).Close())

	// A commit writes one of the first two pages last of all. The file was written with pages of 4 KB.
	torn := mt.Must(os.ReadFile(path))
	copy(torn, data[:2*4096])
	check(t, os.WriteFile(path, torn, 0o600))
	holds(t, path, old, records)

	shelf := newShelf(backupsOf(path), path).before(2)
	check(t, os.WriteFile(shelf.draft(), data[:100], 0o600))
	check(t, os.WriteFile(shelf.path(time.Now().UTC().Add(-time.Hour)), data, 0o600))
	check(t, mt.Must(Open(path)).Close())
	holds(t, path, latest(), records)
	mt.Same(t, "snapshots", len(snapshotsOf(path)), 1)
	holds(t, snapshotsOf(path)[0], old, records)
}

func TestTheSnapshotFromBeforeAnUpgradeLastsAWeek(t *testing.T) {
	path, _ := format1(t)
	s := &Store{db: mt.Must(open(path, &bbolt.Options{}))}
	check(t, s.upgrade(backupsOf(path), mt.Now))
	check(t, s.db.Close())

	k := keeping(t, path, backupsOf(path))
	k.pass(snapshotGrace)
	for day := range 9 {
		mt.Same(t, "kept on day "+strconv.Itoa(day), slices.Contains(k.files(), s.beforeUpgrade), day < 7)
		k.pass(snapshotEvery)
	}
	mt.Same(t, "files", len(k.files()), snapshotsKept)
}
