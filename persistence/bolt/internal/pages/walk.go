package pages

import (
	"bytes"
	"cmp"
	"fmt"
)

const (
	// maxDepth is beyond any real tree, whose branches have at least two children.
	maxDepth = 64
	// maxNode is beyond any real node, which holds at most four records if they are large.
	maxNode = 64 << 20
	// maxGuess bounds what is read of a node whose size is in doubt.
	maxGuess = 1 << 20

	bucketHeaderSize = 16
)

// Bucket is a bucket at the top of the file. Buckets within buckets count as damage.
type Bucket struct {
	Name  string
	value []byte
}

// Buckets returns the buckets that can be found, and whether that is surely all of them. After an audit it may find more.
func (f *File) Buckets() (buckets []Bucket, sound bool) {
	sound = true
	w := f.newWalk(func(Fault) { sound = false })
	w.spare = f.orphans
	buckets = w.directory()
	return buckets, sound
}

// Salvage visits what can be read of a bucket, until visit returns false. The bytes are valid only during the call.
// Where [File.Audit] finds faults, they may be damaged, outdated, repeated or out of order.
// After an audit it also finds the leaves that a damaged branch has cut off.
func (f *File) Salvage(b Bucket, visit func(k, value []byte) bool) {
	w := f.newWalk(func(Fault) {})
	w.spare = f.orphans
	w.bucket(b, visit)
}

// use is what a page has been found to be.
type use uint8

const (
	reached use = 1 << iota
	free
)

// walk goes through trees, and into no page twice.
type walk struct {
	*File
	uses    []use
	report  func(Fault)
	spare   orphans // stand in for what cannot be reached
	buffers [maxDepth][]byte

	// Of the present tree:
	place   Fault
	flags   uint32 // that each element of a leaf should have
	last    []byte // the key visited last
	visit   func(k, value []byte) bool
	stopped bool
}

func (f *File) newWalk(report func(Fault)) *walk {
	return &walk{File: f, uses: make([]use, f.end), report: report}
}

func (w *walk) begin(place Fault, flags uint32, visit func(k, value []byte) bool) {
	w.place, w.flags, w.last, w.visit = place, flags, w.last[:0], visit
}

func (w *walk) directory() (buckets []Bucket) {
	w.begin(Fault{Part: Directory}, bucketFlag, func(k, value []byte) bool {
		buckets = append(buckets, Bucket{string(k), bytes.Clone(value)})
		return true
	})
	w.page(w.meta.root(), nil, nil, 0)
	return buckets
}

func (w *walk) bucket(b Bucket, visit func(k, value []byte) bool) {
	w.begin(Fault{Part: Contents, Bucket: b.Name}, 0, visit)
	switch {
	case len(b.value) == bucketHeaderSize:
		w.page(order.Uint64(b.value), nil, nil, 0)
	case len(b.value) < bucketHeaderSize+headerSize:
		w.fault(w.meta.root(), nil, nil, true, "has a damaged entry for it")
	default: // a small bucket's one leaf is kept in the directory
		data := b.value[bucketHeaderSize:]
		n, size, problem := parse(data, 0)
		if n.leaf {
			problem = cmp.Or(problem, w.leaf(&n))
		}
		if problem != "" || !n.leaf || size != uint64(len(data)) || order.Uint64(b.value) != 0 || readHeader(data).overflow != 0 {
			w.fault(w.meta.root(), nil, nil, false, "has a damaged entry for it")
		}
	}
}

func (w *walk) fault(id uint64, from, to []byte, lost bool, problem string) {
	f := w.place
	f.page, f.From, f.To, f.Lost, f.problem = id, string(from), string(to), lost, problem
	w.report(f)
}

// page walks the tree under a page, whose first key should be from.
func (w *walk) page(id uint64, from, to []byte, depth int) {
	n, span, problem := w.load(id, depth)
	if first := n.key(0); n.count > 0 && from != nil && !bytes.Equal(first, from) {
		problem = cmp.Or(problem, "does not start with the key that leads to it")
		if first != nil && (bytes.Compare(first, w.last) <= 0 || to != nil && bytes.Compare(first, to) >= 0) {
			n.count = 0 // it belongs elsewhere, and is left to be reached from there
		}
	}
	lost := n.count == 0 && (problem != "" || depth > 0)
	if (lost || w.spare.outdated(id)) && w.adopt(from, to, depth) {
		return
	}
	if lost {
		w.fault(id, from, to, true, cmp.Or(problem, "is empty"))
		return
	}
	problem = cmp.Or(problem, w.claim(id, span))
	if n.leaf {
		problem = cmp.Or(problem, w.leaf(&n))
	}
	if problem != "" {
		w.fault(id, from, to, false, problem)
	}
	for i := 0; !n.leaf && i < n.count && !w.stopped; i++ {
		next := n.key(i + 1)
		if next == nil {
			next = to
		}
		w.page(n.element(i).child, n.key(i), next, depth+1)
	}
}

// load reads a node, which is valid until the next at its depth, and gives the number of pages that are surely its own.
func (w *walk) load(id uint64, depth int) (n node, span uint64, problem string) {
	switch {
	case !w.holds(id, 1):
		return node{}, 0, "is outside the file"
	case w.uses[id]&reached != 0 || depth == maxDepth:
		return node{}, 0, "is reached twice"
	}
	data, err := w.fill(id, 1, depth)
	if err != nil {
		return node{}, 0, fmt.Sprintf("cannot be read (%v)", err)
	}
	n, size, problem := parse(data, id)
	stated, needed := uint64(readHeader(data).overflow)+1, (size+w.pageSize-1)/w.pageSize
	span, length := stated, stated
	if stated != needed || size > maxNode || !w.holds(id, stated) {
		problem = cmp.Or(problem, "has the wrong length")
		span, length = 1, max(1, min(max(stated, needed), maxGuess/w.pageSize, w.end-id))
	}
	if length > 1 && n.count > 0 {
		if n.data, err = w.fill(id, length, depth); err != nil {
			return node{}, 0, fmt.Sprintf("cannot be read (%v)", err)
		}
	}
	return n, span, problem
}

func (w *walk) fill(id, span uint64, depth int) ([]byte, error) {
	size := span * w.pageSize
	if uint64(len(w.buffers[depth])) < size {
		w.buffers[depth] = make([]byte, size)
	}
	return w.buffers[depth][:size], w.read(w.buffers[depth][:size], id)
}

// claim marks a run of pages as in use.
func (w *walk) claim(id, span uint64) (problem string) {
	for i := id; i < id+span; i++ {
		if w.uses[i]&reached != 0 {
			problem = "overlaps another"
		} else if w.uses[i]&free != 0 {
			problem = "is both in use and free"
		}
		w.uses[i] |= reached
	}
	return problem
}

func (w *walk) leaf(n *node) (problem string) {
	for i := 0; i < n.count && !w.stopped; i++ {
		k, e := n.key(i), n.element(i)
		if k == nil || e.flags != w.flags {
			problem = "has a damaged table"
		} else if bytes.Compare(k, w.last) <= 0 {
			problem = "has a key out of order"
		}
		if k != nil {
			w.last, w.stopped = append(w.last[:0], k...), !w.visit(k, n.data[e.value:e.end])
		}
	}
	return problem
}
