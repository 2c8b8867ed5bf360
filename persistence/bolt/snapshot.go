package bolt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"
	"go.etcd.io/bbolt"

	"mancalabot/persistence"
)

const (
	snapshotEvery = 24 * time.Hour
	snapshotRetry = time.Hour
	// snapshotGrace keeps the copy clear of the start, and of a bot that keeps failing to start.
	snapshotGrace = 3 * time.Minute
	snapshotsKept = 7
	// upgradeKept is as long as a daily snapshot lasts, so erased data outlives neither by more.
	upgradeKept = snapshotsKept * snapshotEvery
	// syncEvery bounds the bytes of a copy that a move's own sync can find itself waiting behind.
	syncEvery = 4 << 20

	stampLayout = "20060102T150405Z.db"
)

// KeepSnapshots copies the database into dir once a day until ctx ends, and keeps the last seven copies.
// It calls taken with the time of each, starting with the newest that is already there.
// A copy from before an upgrade is deleted once it is a week old and a daily one has been taken.
// Snapshots of another database are neither counted nor deleted.
func (s *Store) KeepSnapshots(ctx context.Context, dir string, clock clockwork.Clock, log *slog.Logger, taken func(time.Time)) {
	shelf, wait := s.shelfIn(dir), snapshotGrace
	_ = os.Remove(shelf.draft()) // left by a kill
	if s.rolledBack {
		log.Warn("the database was damaged; play goes on from the commit before", "err", errRolledBack)
	}
	if s.beforeUpgrade != "" {
		log.Info("upgraded the database; a snapshot from before is kept for a week", "file", s.beforeUpgrade)
	}
	if times := shelf.own(clock.Now()); len(times) > 0 {
		newest := times[len(times)-1]
		taken(newest)
		wait = max(wait, snapshotEvery-clock.Since(newest))
	}
	for {
		timer := clock.NewTimer(wait)
		select {
		case <-ctx.Done():
			timer.Stop()
			return
		case <-timer.Chan():
		}
		now := clock.Now().UTC().Truncate(time.Second)
		switch err := s.snapshot(ctx, shelf, now, func(draft string) error { return verifyCopy(ctx, draft, log) }); {
		case ctx.Err() != nil:
			return
		case err != nil:
			log.Error("cannot take a snapshot; will try again in an hour", "folder", dir, "err", err)
			wait = snapshotRetry
		default:
			log.Info("took a snapshot", "file", shelf.path(now))
			if err := shelf.prune(now); err != nil {
				log.Warn("cannot delete an old snapshot", "err", err)
			}
			taken(now)
			wait = snapshotEvery
		}
	}
}

// snapshot names a copy only once it is whole, synced and verified.
func (s *Store) snapshot(ctx context.Context, shelf shelf, now time.Time, verify func(draft string) error) error {
	if err := os.MkdirAll(shelf.dir, 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(shelf.draft(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := cmp.Or(s.copyTo(&syncingWriter{ctx: ctx, file: f}), f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := verify(f.Name()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), shelf.path(now)); err != nil {
		return err
	}
	syncDir(shelf.dir)
	return nil
}

// copyTo writes the file as of one moment. Commits go on meanwhile.
func (s *Store) copyTo(w io.Writer) error {
	return guarded(s.db.View, func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}

// syncingWriter syncs as it goes, and fails once its context has ended.
type syncingWriter struct {
	ctx      context.Context
	file     *os.File
	unsynced int
}

func (w *syncingWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if w.unsynced += n; err == nil && w.unsynced >= syncEvery {
		w.unsynced, err = 0, w.file.Sync()
	}
	return n, cmp.Or(err, w.ctx.Err())
}

// verifyCopy accepts damaged records, which the bot lives with too. It refuses damaged pages, so that
// such copies never displace sound ones.
func verifyCopy(ctx context.Context, path string, log *slog.Logger) error {
	s, err := OpenReadOnly(path)
	if err != nil {
		return err
	}
	defer s.Close()
	var first error
	faults := 0
	for _, err := range s.Check(ctx) {
		switch {
		case err == nil:
		case errors.Is(err, errBadPage) || !errors.Is(err, persistence.ErrDamaged):
			return err
		default:
			first, faults = cmp.Or(first, err), faults+1
		}
	}
	if faults > 0 {
		log.Warn("the database has damage, and so has its snapshot; run mancalabot check on that", "faults", faults, "first", first)
	}
	return nil
}

// shelf is one database's part of a folder of snapshots.
type shelf struct {
	dir, prefix string
	birth       birth
}

// newShelf tags the names with the way from the folder to the database. That tells apart databases of the
// same name, and stays the same when the two are moved together.
func newShelf(dir, db string) shelf {
	from, to := absolute(dir), absolute(db)
	if way, err := filepath.Rel(from, to); err == nil {
		to = way
	}
	name := strings.TrimSuffix(filepath.Base(db), filepath.Ext(db))
	return shelf{dir: dir, prefix: fmt.Sprintf("%s-%08x-", name, crc32.ChecksumIEEE([]byte(filepath.ToSlash(to))))}
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// before is the part for copies from before a migration, counted from 1. Daily snapshots do not displace them.
func (s shelf) before(migration int) shelf {
	return shelf{s.dir, fmt.Sprintf("%sbefore-upgrade%d-", s.prefix, migration), s.birth}
}

func (s shelf) draft() string { return filepath.Join(s.dir, s.prefix+"partial") }

func (s shelf) path(at time.Time) string {
	return filepath.Join(s.dir, s.prefix+at.Format(stampLayout))
}

// list returns the times of the snapshots, oldest first. Those that a wrong clock dated in the future
// are left out, or they would hold up the next.
func (s shelf) list(now time.Time) (times []time.Time) {
	files, _ := os.ReadDir(s.dir) // taking a snapshot reports what is wrong with the folder
	for _, f := range files {
		stamp, ours := strings.CutPrefix(f.Name(), s.prefix)
		if at, err := time.Parse(stampLayout, stamp); ours && err == nil && f.Type().IsRegular() && !at.After(now) {
			times = append(times, at)
		}
	}
	return times
}

func (s shelf) prune(now time.Time) (err error) {
	times := s.own(now)
	for _, at := range times[:max(0, len(times)-snapshotsKept)] {
		err = cmp.Or(err, os.Remove(s.path(at)))
	}
	for i := range migrations {
		err = cmp.Or(err, s.before(i+1).removeUpTo(now.Add(-upgradeKept)))
	}
	return err
}

func (s shelf) removeUpTo(last time.Time) (err error) {
	for _, at := range s.own(last) {
		err = cmp.Or(err, os.Remove(s.path(at)))
	}
	return err
}
