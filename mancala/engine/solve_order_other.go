//go:build !amd64

package engine

import "sync/atomic"

// rank is higher for a move that should be tried sooner.
func (o *ordering) rank(in *orderInputs) int { return o.rankByWords(in) }

// prefetch starts to load a word that is about to be read.
func prefetch(word *uint64) { atomic.LoadUint64(word) }
