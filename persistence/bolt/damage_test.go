package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/persistence/internal/records"
	"mancalabot/persistence/storetest"
)

var flips = flag.Int("flips", 120, "the bits that TestAFlippedBitIsNeverMadeWorseOrPassedOver flips")

func overwrite(t *testing.T, path string, at int, data []byte) {
	t.Helper()
	f := mt.Must(os.OpenFile(path, os.O_WRONLY, 0))
	_, err := f.WriteAt(data, int64(at))
	check(t, errors.Join(err, f.Close()))
}

func newGame(id match.ID) match.Match {
	return mt.Setup{ID: id, Channel: match.ChannelID(id)}.Playing("12")
}

// worn returns a file grown by many commits, whose free pages hold outdated copies, and where its pages of each type start.
func worn(t *testing.T) (data []byte, starts map[string][]int) {
	t.Helper()
	path := newPath(t)
	s := mt.Must(Open(path))
	s.db.NoSync = true
	for i := range 60 {
		change := putMatches(newGame(match.ID(1 + i*7%60)))
		change.Put.Players = []standings.Player{mt.Rated(match.UserID(100+i), 1500)}
		check(t, s.Commit(t.Context(), change))
	}
	starts = map[string][]int{}
	check(t, s.db.View(func(tx *bbolt.Tx) error {
		data = mt.Must(os.ReadFile(path))[:tx.Size()]
		for id := 0; id*os.Getpagesize() < len(data); id++ {
			page := mt.Must(tx.Page(id))
			starts[page.Type] = append(starts[page.Type], id*os.Getpagesize())
			if page.Type != "free" {
				id += page.OverflowCount
			}
		}
		return nil
	}))
	check(t, s.Close())
	return data, starts
}

// importable returns the JSON of each record that a dump holds, once an import has accepted them all.
func importable(t *testing.T, s *Store) (rows map[string]string, faults error) {
	t.Helper()
	var sound []persistence.Record
	for r, err := range s.Dump(t.Context()) {
		switch {
		case err == nil:
			sound = append(sound, r)
		case errors.Is(err, persistence.ErrDamaged):
			faults = errors.Join(faults, err)
		default:
			t.Fatal(err)
		}
	}
	rows = map[string]string{}
	check(t, records.Restore(storetest.Stream(sound...), func(row *records.Row) error {
		rows[row.Kind.Name+string(row.Key)] = string(row.JSON)
		return nil
	}))
	return rows, faults
}

func written(t *testing.T, data []byte) string {
	t.Helper()
	path := newPath(t)
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

func exported(t *testing.T, path string) (rows map[string]string, faults error) {
	t.Helper()
	s := mt.Must(OpenReadOnly(path))
	defer s.Close()
	return importable(t, s)
}

func TestAFlippedBitIsNeverMadeWorseOrPassedOver(t *testing.T) {
	sound, starts := worn(t)
	whole, faults := exported(t, written(t, sound))
	check(t, faults)
	mt.Same(t, "records", len(whole), 120)
	for seed := range uint64(*flips) {
		random := rand.New(rand.NewPCG(seed, 1))
		kind := []string{"meta", "freelist", "branch", "leaf"}[seed%4]
		// By turns: the page's header, and what follows it, which is a meta page's fields or the start of a table.
		inHeader, offset := seed/4%2 == 0, random.IntN(16)
		if !inHeader {
			offset = 16 + random.IntN(64)
		}
		at, bit := starts[kind][random.IntN(len(starts[kind]))]+offset, random.IntN(8)
		t.Run(fmt.Sprintf("%d %s byte %d bit %d", seed, kind, offset, bit), func(t *testing.T) {
			data := bytes.Clone(sound)
			data[at] ^= 1 << bit
			path := written(t, data)
			salvaged, leftOut := exported(t, path)
			_, found := checked(t, path)
			if lossy := !maps.Equal(salvaged, whole); lossy && (leftOut == nil || found == "" || inHeader) {
				t.Fatalf("%d of %d records were salvaged; the dump said %v, and the check %q", len(salvaged), len(whole), leftOut, found)
			}
			if inHeader && found == "" {
				t.Fatal("the check found nothing")
			}
			playOn(t, path, data, salvaged, found)
		})
	}
}

// playOn expects a file to be refused untouched for a fault that the check found, or to keep its records through more commits.
func playOn(t *testing.T, path string, data []byte, before map[string]string, found string) {
	t.Helper()
	s, err := Open(path)
	if err != nil {
		if found == "" || !strings.Contains(err.Error(), "mancalabot export") || !bytes.Equal(mt.Must(os.ReadFile(path)), data) {
			t.Fatalf("the file was changed, or wrongly refused: %v; the check said %q", err, found)
		}
		return
	}
	defer s.Close()
	s.db.NoSync = true
	for id := range match.ID(5) {
		check(t, s.Commit(t.Context(), putMatches(newGame(1000+id))))
	}
	after, _ := importable(t, s)
	mt.Same(t, "records", len(after), len(before)+5)
	for key, row := range before {
		mt.Same(t, "a record", after[key], row)
	}
}

func TestABranchThatLeadsToAnyOtherPageIsFoundAndCostsNothing(t *testing.T) {
	sound, starts := worn(t)
	whole, _ := exported(t, written(t, sound))
	path, size := written(t, sound), os.Getpagesize()
	db := mt.Must(open(path, &bbolt.Options{ReadOnly: true}))
	var child int
	check(t, db.View(func(tx *bbolt.Tx) error {
		child = int(bucket("matches").in(tx).Root())*size + 16 + 16 + 8
		return nil
	}))
	check(t, db.Close())
	for _, at := range append(append(starts["free"], starts["branch"]...), starts["leaf"]...) {
		pointer := binary.NativeEndian.AppendUint64(nil, uint64(at/size))
		if bytes.HasPrefix(sound[child:], pointer) {
			continue
		}
		overwrite(t, path, child, pointer)
		if rows, faults := exported(t, path); faults == nil || !maps.Equal(rows, whole) {
			t.Errorf("a branch leads to page %d, and the dump found %d records and %v", at/size, len(rows), faults)
		}
		_ = refused(t, path, "mancalabot export")
	}
}

func TestALostBranchCostsNoRecord(t *testing.T) {
	sound, starts := worn(t)
	whole, _ := exported(t, written(t, sound))
	for _, at := range starts["branch"] {
		data := bytes.Clone(sound)
		clear(data[at:][:os.Getpagesize()])
		if rows, faults := exported(t, written(t, data)); !maps.Equal(rows, whole) {
			t.Errorf("without the page at %d, the dump found %d records and %v", at, len(rows), faults)
		}
	}
}

func TestADamagedNewestMetaPageIsCalledARollback(t *testing.T) {
	sound, starts := worn(t)
	const commitAt = 64
	commit := func(i int) uint64 { return binary.NativeEndian.Uint64(sound[starts["meta"][i]+commitAt:]) }
	for i, start := range starts["meta"] {
		for _, offset := range []int{32, commitAt} {
			data, newest := bytes.Clone(sound), commit(i) > commit(1-i)
			if offset == commitAt && !newest {
				continue
			}
			data[start+offset] ^= 2
			path := written(t, data)
			rows, leftOut := exported(t, path)
			_, found := checked(t, path)
			log := keeping(t, path, t.TempDir()).log.String()
			mt.Same(t, "records are lost", len(rows) < 120, newest)
			mt.Same(t, "the dump says so", errors.Is(leftOut, errRolledBack), newest)
			mt.Same(t, "the check says so", strings.Contains(found, "rolled back"), newest)
			mt.Same(t, "the log says so", strings.Contains(log, "rolled back"), newest)
		}
	}
}

func TestAFileCutShortIsStillSalvaged(t *testing.T) {
	sound, _ := worn(t)
	rows, faults := exported(t, written(t, sound[:len(sound)-1]))
	if faults == nil || !strings.Contains(faults.Error(), "cut short") {
		t.Errorf("got %d records and %v", len(rows), faults)
	}
}

func TestWhateverBboltWritesPassesTheAudit(t *testing.T) {
	db, random := mt.Must(open(newPath(t), &bbolt.Options{NoSync: true})), rand.New(rand.NewPCG(1, 2))
	defer db.Close()
	for round := range 300 {
		check(t, db.Update(func(tx *bbolt.Tx) (err error) {
			b := mt.Must(tx.CreateBucketIfNotExists([]byte{byte(round % 3)}))
			from, deleting := random.IntN(2000), random.IntN(10) < round/30%5*3
			for i := range random.IntN(1 << random.IntN(12)) {
				k := fmt.Appendf(nil, "%0100d", (from+i)%2000)
				if deleting {
					err = errors.Join(err, b.Delete(k))
				} else {
					err = errors.Join(err, b.Put(k, make([]byte, random.IntN(1<<random.IntN(14)))))
				}
			}
			return err
		}))
		m := mt.Must(readImage(db))
		check(t, m.firstFault())
		m.close()
	}
}
