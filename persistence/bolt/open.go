// Package bolt keeps the bot's records in one bbolt file.
package bolt

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
)

// lockWait lets a process that is just stopping release the file.
const lockWait = time.Second

var (
	// ErrLocked means that another process has the file open.
	ErrLocked = errors.New("is in use by another process")

	errBadPage = errors.New("a page of the database file is damaged")
)

// Store is a [persistence.Store] in one file.
type Store struct {
	reads
	db     *bbolt.DB
	writer *writer

	rolledBack    bool   // when the file was opened
	beforeUpgrade string // the snapshot that opening the file took, if it took one
}

var _ persistence.Store = (*Store)(nil)

// Open is [OpenWithBackups] with the folder backups beside the file.
func Open(path string) (*Store, error) {
	return OpenWithBackups(path, filepath.Join(filepath.Dir(path), "backups"))
}

// OpenWithBackups opens the file, or creates it if there is none. An older file is copied into the folder
// backups and then upgraded. One that is locked, damaged, foreign or newer is left untouched, and the
// error says what to do.
func OpenWithBackups(path, backups string) (*Store, error) {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return nil, fmt.Errorf("the database %s %w", path, advise(errFolder))
	}
	if absent(path) {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot create the database %s (%w): set MANCALA_DB to a file in a folder that exists and can be written", path, cause(err))
		}
	}
	s, err := openStore(path, &bbolt.Options{FreelistType: bbolt.FreelistMapType})
	if err != nil {
		return nil, err
	}
	s.db.AllocSize = 1 << 20 // or the large mapping makes a new file 16 MB long
	if err = s.upgrade(backups, time.Now()); err == nil {
		err = s.mendDue()
	}
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("the database %s %w", path, err)
	}
	return s, nil
}

// OpenReadOnly opens a file that exists, and never writes to it. Other readers may have it open too.
// An older or damaged file stays as it is, and only Dump and Check are sure to read it.
func OpenReadOnly(path string) (*Store, error) {
	if absent(path) {
		return nil, fmt.Errorf("there is no database at %s: set MANCALA_DB to the bot's file, or to a snapshot", path)
	}
	return openStore(path, &bbolt.Options{ReadOnly: true})
}

func absent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func openStore(path string, options *bbolt.Options) (*Store, error) {
	s := new(Store)
	info, err := os.Stat(path)
	if err == nil {
		err = s.inspect(path, info, options.ReadOnly)
	}
	if err == nil {
		if !options.ReadOnly {
			options.InitialMmapSize = mmapSize(info.Size())
		}
		s.db, err = open(path, options)
	}
	if err != nil {
		return nil, fmt.Errorf("the database %s %w", path, advise(err))
	}
	s.reads, s.writer = records.NewReads(backend{s}), startWriter(s.db)
	return s, nil
}

// Close finishes the commits under way and releases the file.
func (s *Store) Close() error {
	defer records.EmptyCaches()
	s.writer.stop()
	return s.db.Close()
}

// mmapSize leaves room to grow, since mapping the file anew must wait for every reader.
// Windows would allocate it all on disk, and a 32-bit process has few addresses to spare.
func mmapSize(fileSize int64) int {
	if runtime.GOOS == "windows" {
		return 0
	}
	if strconv.IntSize < 64 {
		return 256 << 20 // bbolt maps a larger file whole
	}
	return int(min(max(1<<30, 2*fileSize), math.MaxInt))
}

// create makes the file under another name first, so that a kill never leaves half of one.
func create(path string) error {
	tmp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	if err := tmp.Close(); err != nil {
		return err
	}
	db, err := open(tmp.Name(), &bbolt.Options{})
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(func(tx *bbolt.Tx) error { return migrate(tx, version{}) }), db.Close()); err != nil {
		return err
	}
	// A link, unlike a rename, never replaces a file that another process has just made.
	if err := os.Link(tmp.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.Rename(tmp.Name(), path); err != nil { // not every file system has links
			return err
		}
	}
	syncDir(filepath.Dir(path))
	return nil
}

// syncDir makes a new name last through a power cut, where the system allows it.
func syncDir(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

var (
	errForeign   = errors.New("is not a mancalabot database")
	errFolder    = errors.New("is a folder")
	errTruncated = errors.New("is empty or cut short")
	errNewer     = errors.New("was written by a newer mancalabot")
)

// inspect decides whether the file is ours and, if it is to be written, whether every page is sound: a commit
// would spread the damage. It opens it read-only, as opening it for writing may change it.
func (s *Store) inspect(path string, info fs.FileInfo, readOnly bool) error {
	switch {
	case info.IsDir():
		return errFolder
	case info.Size() < smallestFile:
		return inspectShort(path)
	}
	db, err := open(path, &bbolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	m, err := readImage(db)
	if err != nil {
		return err
	}
	defer m.close()
	s.rolledBack = m.RolledBack
	switch _, err = m.version(); {
	case errors.Is(err, errForeign), errors.Is(err, errNewer):
		return err
	case readOnly:
		return nil
	case m.Short:
		return errTruncated
	}
	return cmp.Or(m.firstFault(), err)
}

// smallestFile is the four pages that bbolt starts with.
const smallestFile = 4 * 4096

// inspectShort tells the start of a database from some other small file, which bbolt's errors do not.
func inspectShort(path string) error {
	const pageHeader, metaPageFlag, magic = 16, 4, 0xED0CDAED
	header := make([]byte, pageHeader)
	binary.NativeEndian.PutUint16(header[8:], metaPageFlag)
	header = binary.NativeEndian.AppendUint32(header, magic)
	data, err := os.ReadFile(path)
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(data, header) || bytes.HasPrefix(header, data):
		return errTruncated
	}
	return errForeign
}

func advise(err error) error {
	const restore = "restore it from a backup, or move it away to start afresh"
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%w: stop the other mancalabot, or set MANCALA_DB to another file", ErrLocked)
	case errors.Is(err, errNewer):
		return fmt.Errorf("%w: upgrade mancalabot", err)
	case errors.Is(err, errFolder):
		return fmt.Errorf("%w: set MANCALA_DB to a file inside it", err)
	case errors.Is(err, errForeign), errors.Is(err, bolterrors.ErrInvalid):
		return fmt.Errorf("%w: set MANCALA_DB to another file", errForeign)
	case errors.Is(err, errTruncated):
		return fmt.Errorf("%w: %s", err, restore)
	case errors.Is(err, errBadPage):
		return fmt.Errorf("is damaged (%w): restore it from a backup, or run mancalabot export and import that into a new file", err)
	case errors.Is(err, syscall.ENOMEM):
		return errors.New("does not fit in the memory that this process may map: raise its limit (ulimit -v, or LimitAS in systemd)")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("may not be read and written by this user: change the file's owner or permissions")
	case errors.Is(err, syscall.EROFS):
		return errors.New("is on a read-only disk or volume: make that writable")
	default:
		return fmt.Errorf("cannot be read (%w): %s", cause(err), restore)
	}
}

// cause strips the path from a file error, where the message names it already.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// open is bbolt.Open, which panics on some damaged files and then leaves them locked.
func open(path string, options *bbolt.Options) (db *bbolt.DB, err error) {
	var file *os.File
	options.Timeout = lockWait
	options.OpenFile = func(name string, flag int, perm os.FileMode) (f *os.File, err error) {
		file, err = os.OpenFile(name, flag, perm)
		return file, err
	}
	defer func() {
		if errors.Is(err, errBadPage) {
			unlock(file)
			_ = file.Close()
		}
	}()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverBadPage(&err)
	db, err = bbolt.Open(path, 0o600, options)
	if errors.Is(err, syscall.ENOMEM) && options.InitialMmapSize > 0 { // a limit on addresses leaves no room to grow into
		options.InitialMmapSize = 0
		return bbolt.Open(path, 0o600, options)
	}
	return db, err
}

// guarded runs a transaction, turning the panic or memory fault that a damaged page causes into an error.
func guarded(begin func(func(*bbolt.Tx) error) error, f func(*bbolt.Tx) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverBadPage(&err)
	return begin(f)
}

func recoverBadPage(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%w: %.200v", errBadPage, r)
	}
}
