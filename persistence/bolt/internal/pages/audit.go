package pages

import (
	"bufio"
	"fmt"
	"io"
	"math"
)

// Audit returns a fault for each damaged page. With none, every page is either free or in one tree once, every key is in
// order and every offset in bounds, so bbolt can read and write the file. It does not look inside values.
func (f *File) Audit() (faults []Fault) {
	w := f.newWalk(func(fault Fault) { faults = append(faults, fault) })
	listed := f.meta.freeList() != noFreeList
	if listed {
		if problem := w.freeList(f.meta.freeList()); problem != "" {
			clear(w.uses) // or the trees would be blamed
			listed = false
			w.report(Fault{Part: FreeList, page: f.meta.freeList(), problem: problem})
		}
	}
	for _, b := range w.directory() {
		w.bucket(b, func(_, _ []byte) bool { return true })
	}
	if listed && len(faults) == 0 { // any other fault leaves pages unreached, and has said more about them
		w.unreached()
	}
	if listed && len(faults) > 0 {
		f.orphans = w.findOrphans()
	}
	for i, fault := range faults {
		faults[i].Lost = fault.Lost && len(f.orphans.between([]byte(fault.From), []byte(fault.To))) == 0
	}
	return faults
}

// freeList marks the free pages, and those that list them.
func (w *walk) freeList(id uint64) (problem string) {
	var b [headerSize]byte
	if !w.holds(id, 1) || w.read(b[:], id) != nil {
		return "cannot be read"
	}
	h := readHeader(b[:])
	span := uint64(h.overflow) + 1
	if h.id != id || h.flags != freeListPage || !w.holds(id, span) {
		return "has a damaged header"
	}
	w.claim(id, span)
	list := bufio.NewReader(io.NewSectionReader(w.r, int64(id*w.pageSize+headerSize), int64(span*w.pageSize-headerSize)))
	next := func() (uint64, bool) {
		_, err := io.ReadFull(list, b[:8])
		return order.Uint64(b[:]), err == nil
	}
	count, ok := uint64(h.count), true
	if count == math.MaxUint16 { // too many for the header
		count, ok = next()
	}
	for ; ok && count > 0; count-- {
		var page uint64
		if page, ok = next(); ok {
			if !w.holds(page, 1) || w.uses[page] != 0 {
				return fmt.Sprintf("lists page %d, which cannot be free", page)
			}
			w.uses[page] = free
		}
	}
	if !ok {
		return "is cut short"
	}
	return ""
}

func (w *walk) unreached() {
	var first, count uint64
	for id := w.end - 1; id >= firstPage; id-- {
		if w.uses[id] == 0 {
			first, count = id, count+1
		}
	}
	if count > 0 {
		w.report(Fault{Part: Unreached, page: first, problem: fmt.Sprintf("is unreachable and not free (%d such in all)", count)})
	}
}
