package engine

import "sync"

// searchEntry remembers one position. It holds the whole board, not a hash of
// it, so that a proof never rests on a collision.
type searchEntry struct {
	board board
	value int16
	lead  int8 // Oware only, where the stores can end the game
	depth uint8
	best  uint8
	flags searchFlags
}

type searchFlags uint8

const (
	searchAtLeast searchFlags = 1 << iota
	searchAtMost
	searchProved // the bound holds at any depth
)

// searchTable is a transposition table in which a position has two places: one
// kept by the deeper search, and one by the later.
type searchTable struct {
	buckets [][2]searchEntry
	size    *searchTableSize
}

// searchTableSize lends out tables of one size. The garbage collector takes
// back those that lie idle.
type searchTableSize struct {
	bits uint
	idle sync.Pool
}

var (
	searchTableSmall  = &searchTableSize{bits: 11} // 96 KiB
	searchTableOware  = &searchTableSize{bits: 15} // 1.5 MiB
	searchTableMedium = &searchTableSize{bits: 18} // 12 MiB
	searchTableLarge  = &searchTableSize{bits: 19} // 24 MiB
)

// borrow returns an empty table, so that no search depends on an earlier one.
func (size *searchTableSize) borrow() *searchTable {
	if t, ok := size.idle.Get().(*searchTable); ok {
		clear(t.buckets)
		return t
	}
	return &searchTable{make([][2]searchEntry, 1<<size.bits), size}
}

func (t *searchTable) release() { t.size.idle.Put(t) }

func (t *searchTable) bucket(b board) *[2]searchEntry {
	return &t.buckets[b.hash()>>32&uint64(len(t.buckets)-1)]
}

func (t *searchTable) find(b board, lead int8) *searchEntry {
	bucket := t.bucket(b)
	for i := range bucket {
		if e := &bucket[i]; e.board == b && e.lead == lead {
			return e
		}
	}
	return nil
}

func (t *searchTable) put(e searchEntry) {
	bucket := t.bucket(e.board)
	switch deep := &bucket[0]; {
	case deep.board == e.board:
		*deep = e
	case deep.depth <= e.depth:
		bucket[0], bucket[1] = e, *deep
	default:
		bucket[1] = e
	}
}
