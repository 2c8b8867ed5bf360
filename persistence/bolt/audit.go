package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"go.etcd.io/bbolt"

	"mancalabot/persistence/bolt/internal/pages"
)

var (
	errRolledBack = errors.New("the file has rolled back by one commit, or may have, as a meta page is damaged: the last changes saved may be lost")
	errBlemished  = errors.New("a meta page is damaged; nothing is lost, and the bot writes it anew as it runs")
)

// image is the file as of one commit, read without bbolt, which must not be let near a page that may be damaged.
type image struct {
	*pages.File
	file *os.File

	buckets    map[bucket]pages.Bucket
	allBuckets bool // their list is sound
}

// readImage must be called while nothing commits. The image lasts as long as a transaction begun at the same time.
func readImage(db *bbolt.DB) (*image, error) {
	file, err := os.Open(db.Path())
	if err != nil {
		return nil, err
	}
	m := &image{file: file, buckets: map[bucket]pages.Bucket{}}
	info, err := file.Stat()
	if err == nil {
		m.File, err = pages.Open(file, info.Size(), db.Info().PageSize)
	}
	if err != nil {
		m.close()
		return nil, err
	}
	m.allBuckets = m.findBuckets()
	return m, nil
}

func (m *image) findBuckets() (sound bool) {
	found, sound := m.Buckets()
	for _, b := range found {
		m.buckets[bucket(b.Name)] = b
	}
	return sound
}

func (m *image) close() { _ = m.file.Close() }

func (m *image) has(b bucket) bool {
	_, ok := m.buckets[b]
	return ok
}

// version is readVersion for a file that may be damaged.
func (m *image) version() (version, error) {
	if !m.has(metaBucket) {
		if m.allBuckets && slices.ContainsFunc(migrations[0][1:], func(b bucket) bool { return !m.has(b) }) {
			return version{}, errForeign
		}
		return version{}, errBadPage
	}
	values := map[string][]byte{}
	m.Salvage(m.buckets[metaBucket], func(k, value []byte) bool {
		if isVersionKey(k) {
			values[string(k)] = bytes.Clone(value)
		}
		return true
	})
	return parseVersion(func(k []byte) []byte { return values[string(k)] }, m.has)
}

// firstFault is nil if bbolt can be trusted with the file's pages and its list of free ones.
func (m *image) firstFault() error {
	if faults := m.Audit(); len(faults) > 0 {
		return pageFault{faults[0]}
	}
	return nil
}

// pageFault is an errBadPage that says what the damage costs.
type pageFault struct{ pages.Fault }

func (pageFault) Unwrap() error { return errBadPage }

func (f pageFault) Error() string {
	var cost string
	switch {
	case f.Part == pages.FreeList:
		cost = "the list of free pages is wrong"
	case f.Part != pages.Contents:
		cost = "records of any kind may be lost"
	case !f.costsRecords():
		cost = fmt.Sprintf("the index %q is broken", f.Bucket)
	case f.Lost:
		cost = fmt.Sprintf("part of %s is lost%s", f.Bucket, f.ids())
	default:
		cost = fmt.Sprintf("part of %s may be lost or out of date%s", f.Bucket, f.ids())
	}
	return fmt.Sprintf("%s: %v: %v", cost, errBadPage, f.Fault)
}

func (f pageFault) costsRecords() bool {
	if f.Part == pages.Contents {
		return slices.Contains(slices.Concat(migrations...), bucket(f.Bucket))
	}
	return f.Part != pages.FreeList
}

func (f pageFault) ids() (text string) {
	if from := spell(f.From); from != "" {
		text += ", from id " + from
	}
	if to := spell(f.To); to != "" {
		text += ", before id " + to
	}
	return text
}

// spell gives the ids in a record's key, of which there are at most four.
func spell(key string) string {
	var ids []string
	for ; len(key) >= 8 && len(ids) < 4; key = key[8:] {
		ids = append(ids, strconv.FormatUint(binary.BigEndian.Uint64([]byte(key[:8])), 10))
	}
	return strings.Join(ids, "/")
}
