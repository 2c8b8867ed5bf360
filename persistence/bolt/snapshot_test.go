package bolt

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	mt "mancalabot/internal/match/matchtest"
)

// keeper runs KeepSnapshots. Its fields may be read whenever one of its methods has returned.
type keeper struct {
	*testing.T
	store *Store
	dir   string
	clock *clockwork.FakeClock
	log   bytes.Buffer
	taken []time.Time
	stop  func()
}

func keeping(t *testing.T, path, dir string) *keeper {
	k := &keeper{T: t, store: mt.Must(Open(path)), dir: dir, clock: clockwork.NewFakeClockAt(mt.Now.Truncate(time.Second)), stop: func() {}}
	t.Cleanup(func() {
		k.stop()
		check(t, k.store.Close())
	})
	k.restart()
	return k
}

func (k *keeper) restart() {
	k.stop()
	ctx, cancel := context.WithCancel(k.Context())
	var running sync.WaitGroup
	k.taken, k.stop = nil, func() { cancel(); running.Wait() }
	running.Go(func() {
		k.store.KeepSnapshots(ctx, k.dir, k.clock, slog.New(slog.NewTextHandler(&k.log, nil)), func(at time.Time) { k.taken = append(k.taken, at) })
	})
	k.pass(0)
}

func (k *keeper) pass(d time.Duration) {
	k.clock.Advance(d)
	check(k.T, k.clock.BlockUntilContext(k.Context(), 1))
}

func (k *keeper) files() []string { return mt.Must(filepath.Glob(filepath.Join(k.dir, "*"))) }

func TestSnapshotsAreDailyHoweverOftenTheBotRestarts(t *testing.T) {
	k := keeping(t, saved(t), filepath.Join(t.TempDir(), "backups"))
	k.pass(snapshotGrace - time.Second)
	mt.Same(t, "files at the start", len(k.files()), 0)
	k.pass(time.Second)
	first := k.clock.Now()
	for range 24 {
		k.restart()
		mt.Same(t, "taken", k.taken, []time.Time{first})
		k.pass(time.Hour)
	}
	mt.Same(t, "taken", k.taken, []time.Time{first, first.Add(snapshotEvery)})
	mt.Same(t, "files", len(k.files()), 2)
}

func TestTheLastSevenAreKeptAndNothingElseIsDeleted(t *testing.T) {
	dir := t.TempDir()
	neighbour := keeping(t, saved(t), dir) // its file has the same name
	neighbour.pass(snapshotGrace)
	k := keeping(t, saved(t), dir)
	shelf := newShelf(dir, k.store.db.Path())
	check(t, os.WriteFile(shelf.path(mt.Now)+".keep", nil, 0o600))
	others := k.files()
	for range 10 {
		k.pass(snapshotEvery)
	}
	mt.Same(t, "kept", shelf.list(k.clock.Now()), k.taken[3:])
	mt.Same(t, "files", len(k.files()), snapshotsKept+2)
	for _, path := range others {
		_, err := os.Stat(path)
		check(t, err)
	}
}

func TestAFailedSnapshotIsLoggedAndTriedAgainInAnHour(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "backups")
	check(t, os.WriteFile(dir, nil, 0o600))
	k := keeping(t, saved(t), dir)
	k.pass(snapshotGrace)
	mt.Same(t, "errors logged", strings.Count(k.log.String(), "cannot take a snapshot"), 1)
	check(t, os.Remove(dir))
	k.pass(time.Hour)
	mt.Same(t, "taken", k.taken, []time.Time{k.clock.Now()})
}

func TestACopyWithADamagedPageIsNotKept(t *testing.T) {
	sound, _ := populated(t)
	path := newPath(t)
	check(t, os.WriteFile(path, sound, 0o600))
	k := keeping(t, path, t.TempDir())
	overwrite(t, path, bytes.Index(sound, []byte(`{"id":"30"`))/os.Getpagesize()*os.Getpagesize(), make([]byte, os.Getpagesize()))
	k.pass(snapshotGrace)
	mt.Same(t, "errors logged", strings.Count(k.log.String(), errBadPage.Error()), 1)
	mt.Same(t, "files", k.files(), nil)
}

func TestADamagedRecordDoesNotStopSnapshots(t *testing.T) {
	path := saved(t, putMatches(mt.Setup{}.Playing("12")))
	flip(t, path, `"moves":"12`)
	k := keeping(t, path, t.TempDir())
	k.pass(snapshotGrace)
	mt.Same(t, "warnings", strings.Count(k.log.String(), "damaged record in matches, id 1"), 1)
	mt.Same(t, "files", len(k.files()), 1)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestCommitsLandWhileACopyIsInProgress(t *testing.T) {
	s := opened(t, saved(t, putMatches(mt.Setup{}.Playing(""))))
	var copied bytes.Buffer
	next := mt.Setup{ID: 1}
	check(t, s.copyTo(writerFunc(func(p []byte) (int, error) {
		for range 20 {
			next.ID++
			check(t, s.Commit(t.Context(), putMatches(next.Challenged())))
		}
		return copied.Write(p)
	})))
	path := newPath(t)
	check(t, os.WriteFile(path, copied.Bytes(), 0o600))
	records, faults := checked(t, path)
	mt.Same(t, "records in the copy", records, 1)
	mt.Same(t, "faults", faults, "")
}
