package pages

import (
	"bytes"
	"slices"
)

// orphans are the sound leaves that no branch leads to. They are not free either, so they are up to date.
type orphans struct {
	leaves []orphan // by first key
	uses   []use
}

type orphan struct {
	id    uint64
	first []byte
}

// findOrphans follows a walk of the free list and of every tree.
func (w *walk) findOrphans() orphans {
	o := orphans{uses: w.uses}
	for id := uint64(firstPage); id < w.end; id++ {
		if w.uses[id] != 0 {
			continue
		}
		if n, span, problem := w.load(id, 0); problem == "" && n.leaf && n.count > 0 {
			o.leaves = append(o.leaves, orphan{id, bytes.Clone(n.key(0))})
			id += span - 1
		}
	}
	slices.SortFunc(o.leaves, func(a, b orphan) int { return bytes.Compare(a.first, b.first) })
	return o
}

// between returns the leaves that start in a range of keys. An empty bound is none.
func (o orphans) between(from, to []byte) []orphan {
	find := func(leaves []orphan, k []byte) int {
		i, _ := slices.BinarySearchFunc(leaves, k, func(o orphan, k []byte) int { return bytes.Compare(o.first, k) })
		return i
	}
	leaves := o.leaves[find(o.leaves, from):]
	if len(to) > 0 {
		leaves = leaves[:find(leaves, to)]
	}
	return leaves
}

// outdated reports whether a page is free, and so holds at best an old copy of a node.
func (o orphans) outdated(id uint64) bool { return id < uint64(len(o.uses)) && o.uses[id]&free != 0 }

// adopt visits the orphans in a range of keys, and reports whether there are any.
func (w *walk) adopt(from, to []byte, depth int) bool {
	leaves := w.spare.between(from, to)
	for _, o := range leaves {
		if n, span, _ := w.load(o.id, depth); n.leaf && n.count > 0 && n.element(0).flags == w.flags {
			w.claim(o.id, span)
			w.leaf(&n)
		}
	}
	return len(leaves) > 0
}
