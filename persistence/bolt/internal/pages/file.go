// Package pages reads a bbolt file without trusting it. bbolt follows whatever its pages say, so one flipped bit
// can make it loop, exhaust memory or hand out a page that is in use. Here every offset is checked and no page is
// followed twice, so time and memory are bounded by the size of the file. Nothing is ever written.
package pages

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
)

// bbolt writes its structures as they are in memory.
var order = binary.NativeEndian

const (
	branchPage, leafPage, metaPage, freeListPage = 0x01, 0x02, 0x04, 0x10

	headerSize = 16
	// firstPage is the first after the two meta pages.
	firstPage = 2
	// noFreeList in a meta page makes bbolt rebuild the list from the tree.
	noFreeList = math.MaxUint64
)

// header starts every page.
type header struct {
	id           uint64
	flags, count uint16
	overflow     uint32
}

func readHeader(b []byte) header {
	return header{order.Uint64(b), order.Uint16(b[8:]), order.Uint16(b[10:]), order.Uint32(b[12:])}
}

// meta is one of the two pages that commits take turns to write, with its header.
type meta [headerSize + 64]byte

func (m *meta) root() uint64     { return order.Uint64(m[32:]) }
func (m *meta) freeList() uint64 { return order.Uint64(m[48:]) }
func (m *meta) end() uint64      { return order.Uint64(m[56:]) }
func (m *meta) commit() uint64   { return order.Uint64(m[64:]) }

// validAs reports whether the checksum would be right if the page had the number of a commit.
func (m *meta) validAs(commit uint64) bool {
	sum := fnv.New64a()
	_, _ = sum.Write(order.AppendUint64(m[headerSize:64:64], commit))
	return sum.Sum64() == order.Uint64(m[72:])
}

func (m *meta) valid() bool { return m.validAs(m.commit()) }

// before reports whether a damaged page is surely the older one. The two are one commit apart, or two in a
// copy that has been written to once, and the damage may be in the number itself.
func (m *meta) before(sound *meta) bool {
	n := sound.commit()
	return (m.commit() == n-1 || m.commit() == n-2) && !m.validAs(n+1) && !m.validAs(n+2)
}

// File is a bbolt file as of its last commit that can be read. Its pages must not change while it is in use.
type File struct {
	// RolledBack means that a damaged meta page held a later commit, or may have.
	RolledBack bool
	// Blemished means that a meta page has damage that costs nothing, and that the next two commits write over.
	Blemished bool
	// Short means that the file ends before its last page.
	Short bool

	r        io.ReaderAt
	pageSize uint64
	meta     meta
	orphans  orphans // that Audit found
	end      uint64  // the number of pages that are both in use and there
}

// Open reads the meta pages, and chooses the one that bbolt would.
func Open(r io.ReaderAt, size int64, pageSize int) (*File, error) {
	f := &File{r: r, pageSize: uint64(pageSize)}
	var metas [firstPage]meta
	for id := range uint64(firstPage) {
		if err := f.read(metas[id][:], id); err != nil {
			return nil, err
		}
		f.Blemished = f.Blemished || readHeader(metas[id][:]) != header{id: id, flags: metaPage}
	}
	used, other := &metas[0], &metas[1]
	if !used.valid() || other.valid() && other.commit() > used.commit() {
		used, other = other, used
	}
	if !used.valid() {
		return nil, errors.New("both meta pages are damaged")
	}
	if !other.valid() {
		f.Blemished = other.before(used)
		f.RolledBack = !f.Blemished
	}
	f.meta, f.end = *used, min(used.end(), uint64(size)/f.pageSize)
	f.Short = f.end < used.end()
	return f, nil
}

func (f *File) read(b []byte, id uint64) error {
	_, err := f.r.ReadAt(b, int64(id*f.pageSize))
	return err
}

// holds reports whether a run of pages lies between the meta pages and the end.
func (f *File) holds(id, span uint64) bool {
	return id >= firstPage && id < f.end && span <= f.end-id
}

// Part is the part of a file that a fault is in.
type Part int

// The parts of a file.
const (
	Directory Part = iota // the list of buckets
	Contents              // one bucket
	FreeList
	Unreached // pages that are neither in use nor free, and so may hold anything
)

// Fault is a damaged page.
type Fault struct {
	Part   Part
	Bucket string
	// From and To bound the keys that belong on the page, To not included. Either is empty if there is no bound.
	From, To string
	// Lost means that nothing on the page or under it could be read.
	Lost bool

	page    uint64
	problem string
}

func (f Fault) Error() string { return fmt.Sprintf("page %d %s", f.page, f.problem) }
