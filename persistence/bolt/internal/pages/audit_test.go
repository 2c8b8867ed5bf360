package pages_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"go.etcd.io/bbolt"

	"mancalabot/persistence/bolt/internal/pages"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, pageSize int) *bbolt.DB {
	db, err := bbolt.Open(filepath.Join(t.TempDir(), "db"), 0o600, &bbolt.Options{PageSize: pageSize, NoSync: true, NoGrowSync: true, FreelistType: bbolt.FreelistMapType})
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func wantSound(t *testing.T, db *bbolt.DB) {
	t.Helper()
	data, err := os.ReadFile(db.Path())
	check(t, err)
	f, err := pages.Open(bytes.NewReader(data), int64(len(data)), db.Info().PageSize)
	check(t, err)
	if faults := f.Audit(); len(faults) > 0 || f.Short || f.RolledBack || f.Blemished {
		t.Fatalf("pages of %d: faults %v, short %v, rolled back %v, blemished %v", db.Info().PageSize, faults, f.Short, f.RolledBack, f.Blemished)
	}
}

// The buckets grow and shrink in turn, so they move in and out of the directory, and some values overflow a page.
func TestWhateverBboltWritesIsSound(t *testing.T) {
	for _, pageSize := range []int{1024, 4096, 16384} {
		db, random := create(t, pageSize), rand.New(rand.NewPCG(1, uint64(pageSize)))
		for round := range 120 {
			check(t, db.Update(func(tx *bbolt.Tx) error {
				name := []byte{'a' + byte(random.IntN(3))}
				b, err := tx.CreateBucketIfNotExists(name)
				if err != nil || random.IntN(30) == 0 {
					return errors.Join(err, tx.DeleteBucket(name))
				}
				for i, n := random.IntN(100), random.IntN(600); i < n && err == nil; i++ {
					key, size := fmt.Appendf(nil, "%040d", i), random.IntN(100)
					if size == 99 {
						size = random.IntN(3 * pageSize)
					}
					if round/10%2 == 0 {
						err = b.Put(key, make([]byte, size))
					} else {
						err = b.Delete(fmt.Appendf(nil, "%040d", max(0, i-50)))
					}
				}
				return err
			}))
			wantSound(t, db)
		}
	}
}

func TestAFreeListTooLongForItsHeaderIsSound(t *testing.T) {
	const pageSize = 256
	db, name := create(t, pageSize), []byte("a")
	check(t, db.Update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucket(name)
		if err != nil {
			return err
		}
		return b.Put(name, make([]byte, pageSize*math.MaxUint16))
	}))
	check(t, db.Update(func(tx *bbolt.Tx) error { return tx.DeleteBucket(name) }))
	wantSound(t, db)
}
