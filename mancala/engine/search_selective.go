package engine

import "sync"

// selectiveEntry remembers one position of an [owareSearcher] or a [kazanSearcher] by part of its hash.
type selectiveEntry struct {
	check uint32
	value int16
	depth uint8
	move  uint8 // the best index, above two bits of searchFlags
}

// selectiveCache takes 4 MiB. It is never cleared, so one move's search helps the next.
type selectiveCache [1 << 19]selectiveEntry

var selectiveCaches = sync.Pool{New: func() any { return new(selectiveCache) }}

// settles reports whether the entry's value can stand for a search to that depth.
func (e *selectiveEntry) settles(depth, alpha, beta int) bool {
	value, flags := int(e.value), searchFlags(e.move)
	return int(e.depth) >= depth && (flags&searchAtLeast != 0 && value >= beta || flags&searchAtMost != 0 && value <= alpha)
}

// boundOf says what a search between alpha and beta has shown by returning value.
func boundOf(value, alpha, beta int) (flags searchFlags) {
	if value > alpha {
		flags = searchAtLeast
	}
	if value < beta {
		flags |= searchAtMost
	}
	return flags
}
