package bolt

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	mt "mancalabot/internal/match/matchtest"
)

// watched starts on a file as the bot does.
func watched(t *testing.T, path, dir string) (*Store, *bytes.Buffer, func() error) {
	s, log := mt.Must(Open(path)), new(bytes.Buffer)
	t.Cleanup(func() { _ = s.Close() })
	return s, log, s.Watch(dir, slog.New(slog.NewTextHandler(log, nil)))
}

func logOfAStart(t *testing.T, path, dir string) string {
	s, log, _ := watched(t, path, dir)
	check(t, s.Close())
	return log.String()
}

// keepFor takes daily snapshots after some days, and returns all that the folder then holds.
func keepFor(t *testing.T, path, dir string, after, days int) []string {
	k := keeping(t, path, dir)
	k.pass(time.Duration(after) * snapshotEvery)
	for range days {
		k.pass(snapshotEvery)
	}
	k.stop()
	check(t, k.store.Close())
	return k.files()
}

func asFormat1Left(t *testing.T, path string) {
	s := mt.Must(Open(path))
	check(t, s.db.Update(func(tx *bbolt.Tx) error { return metaBucket.in(tx).SetSequence(0) }))
	check(t, s.Close())
}

func TestALostDatabaseIsReportedUntilItIsRestoredAndItsSnapshotsStay(t *testing.T) {
	for name, c := range map[string]struct{ lostIsOld, newIsOld bool }{
		"both new": {}, "the lost one from format 1": {lostIsOld: true}, "both from format 1": {true, true},
	} {
		t.Run(name, func(t *testing.T) {
			path, dir := saved(t, putMatches(mt.Setup{}.Playing("12"))), filepath.Join(t.TempDir(), "my backups")
			if c.lostIsOld {
				asFormat1Left(t, path)
			}
			good := keepFor(t, path, dir, 0, 2)
			mt.Same(t, "log before the loss", logOfAStart(t, path, dir), "")
			check(t, os.Remove(path))
			if c.newIsOld {
				asFormat1Left(t, path)
			}
			mt.Same(t, "warnings at first", strings.Count(logOfAStart(t, path, dir), "LOST"), 1)
			files := keepFor(t, path, dir, 3, 8)
			mt.Same(t, "the oldest files", files[:2], good)
			mt.Same(t, "files", len(files), 2+snapshotsKept)

			command := regexp.MustCompile(`restore="(.*?)"`).FindStringSubmatch(logOfAStart(t, path, dir))
			if command == nil || !strings.Contains(command[1], good[1]) {
				t.Fatalf("a week later the command is %q", command)
			}
			check(t, exec.CommandContext(t.Context(), "sh", "-c", command[1]).Run())
			records, _ := checked(t, path)
			mt.Same(t, "records restored", records, 1)
			log := logOfAStart(t, path, dir)
			mt.Same(t, "warnings after the restore", []int{strings.Count(log, "LOST"), strings.Count(log, "a later database")}, []int{0, 1})

			later := keepFor(t, path, dir, 20, 6)
			mt.Same(t, "the other database's files", later[:snapshotsKept], files[2:])
			mt.Same(t, "files in the end", len(later), 2*snapshotsKept)
		})
	}
}

func TestNoCommitIsConfirmedOnceTheFileIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		lose func(path string, older []byte) error
		want error
	}{
		"removed": {func(path string, _ []byte) error { return os.Remove(path) }, errRemoved},
		"replaced": {func(path string, older []byte) error {
			return errors.Join(os.Remove(path), os.WriteFile(path, older, 0o600))
		}, errRemoved},
		"copied over": {func(path string, older []byte) error { return os.WriteFile(path, older, 0o600) }, errOverwritten},
		"emptied":     {func(path string, _ []byte) error { return os.Truncate(path, 0) }, errOverwritten},
	} {
		t.Run(name, func(t *testing.T) {
			path := saved(t, putPlayers(mt.Rated(mt.Ann, 1600)))
			s, log, present := watched(t, path, t.TempDir())
			older := mt.Must(os.ReadFile(path))
			check(t, s.Commit(t.Context(), putMatches(mt.Setup{ID: 1}.Challenged())))
			check(t, present())
			check(t, c.lose(path, older))
			for range 2 {
				mt.Same(t, "refused", errors.Is(s.Commit(t.Context(), putMatches(mt.Setup{ID: 2}.Challenged())), c.want), true)
			}
			mt.Same(t, "unhealthy", errors.Is(present(), c.want), true)
			mt.Same(t, "lines logged", strings.Count(log.String(), "IS LOST"), 1)
		})
	}
}

func TestCommitsGoOnOnceTheFileIsMovedBack(t *testing.T) {
	path, change := newPath(t), putMatches(mt.Setup{}.Challenged())
	s, _, present := watched(t, path, t.TempDir())
	check(t, os.Rename(path, path+".away"))
	mt.Same(t, "refused", errors.Is(s.Commit(t.Context(), change), errRemoved), true)
	check(t, os.Rename(path+".away", path))
	check(t, present())
	check(t, s.Commit(t.Context(), change)) // it would conflict, had the first been made
}

func TestACommitDuringWhichTheFileGoesIsNotConfirmed(t *testing.T) {
	path := newPath(t)
	err := opened(t, path).writer.file.update(func(*bbolt.Tx) error { return os.Remove(path) })
	mt.Same(t, "refused", errors.Is(err, errRemoved), true)
}

func TestAReadOfAFileThatWasEmptiedReportsTheLoss(t *testing.T) {
	path, log := newPath(t), new(bytes.Buffer)
	s := mt.Must(Open(path)) // bbolt cannot close it after the fault
	s.Watch(t.TempDir(), slog.New(slog.NewTextHandler(log, nil)))
	check(t, os.Truncate(path, 0))
	_, err := s.Uptime(t.Context())
	mt.Same(t, "refused", errors.Is(err, errOverwritten), true)
	mt.Same(t, "lines logged", strings.Count(log.String(), "IS LOST"), 1)
}

func TestAFileFromFormat1KnowsItsOwnSnapshotsAfterTheUpgrade(t *testing.T) {
	path, dir := newPath(t), t.TempDir()
	data, old := mt.Must(os.ReadFile("../../testdata/format1/mancala.db")), newShelf(dir, path).path(mt.Now.Add(-time.Hour))
	check(t, errors.Join(os.WriteFile(path, data, 0o600), os.WriteFile(old, data, 0o600)))
	mt.Same(t, "log", logOfAStart(t, path, dir), "")
	mt.Same(t, "files", len(keepFor(t, path, dir, 0, snapshotsKept)), snapshotsKept)
	mt.Same(t, "the oldest is gone", absent(old), true)
}
