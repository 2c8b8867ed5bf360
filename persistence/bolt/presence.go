package bolt

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"sync"

	"go.etcd.io/bbolt"
)

var (
	errRemoved     = errors.New("the database file has been removed or replaced")
	errOverwritten = errors.New("the database file has been overwritten")
)

// presence keeps commits out of a file that the next start would not find. The system lets a process go on
// writing to one that has lost its name.
type presence struct {
	db   *bbolt.DB
	path string

	lastTx int // the writer's alone

	mu      sync.Mutex
	seen    fs.FileInfo
	fault   error
	changed func(fault error)
}

func newPresence(db *bbolt.DB) *presence {
	p := &presence{db: db, path: absolute(db.Path()), changed: func(error) {}}
	_ = p.check() // every commit checks again
	return p
}

// check passes again once a file that was moved away is back. One that was overwritten is never the same again.
func (p *presence) check() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch now, err := os.Stat(p.path); {
	case err != nil || p.seen != nil && !os.SameFile(p.seen, now):
		return p.note(errRemoved)
	case p.seen != nil && now.Size() < p.seen.Size(): // bbolt never shrinks a file
		return p.note(errOverwritten)
	default:
		p.seen = now
		return p.note(nil)
	}
}

func (p *presence) note(fault error) error {
	if !errors.Is(p.fault, errOverwritten) && !errors.Is(fault, p.fault) {
		p.fault = fault
		p.changed(fault)
	}
	return p.fault
}

// update is [bbolt.DB.Update], which succeeds only if the file is still in its place afterwards.
func (p *presence) update(f func(*bbolt.Tx) error) error {
	if err := p.check(); err != nil {
		return err
	}
	var id int
	if err := p.db.Update(func(tx *bbolt.Tx) error {
		if id = tx.ID(); id <= p.lastTx { // a snapshot was copied over the file
			p.mu.Lock()
			defer p.mu.Unlock()
			return p.note(errOverwritten)
		}
		return f(tx)
	}); err != nil {
		return err
	}
	p.lastTx = id
	return p.check()
}

// Watch logs the snapshots in the folder backups that show a database to have been lost, and from then on any
// loss of this one's file. The function that it returns fails while commits are refused for that reason.
func (s *Store) Watch(backups string, log *slog.Logger) (present func() error) {
	s.reportOthers(backups, log)
	p := s.writer.file
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changed = func(fault error) {
		if fault == nil {
			log.Info("the database file is back; play goes on", "file", p.path)
			return
		}
		details := []any{"why", fault, "file", p.path}
		if command := RestoreCommand(p.path, backups); command != "" {
			details = append(details, "restore", command)
		}
		log.Error("THE DATABASE IS LOST: moves are refused and clocks stand still. If the file was moved, move it back. "+
			"If you put another in its place, restart the bot. Otherwise stop the bot and restore a snapshot", details...)
	}
	return p.check
}
