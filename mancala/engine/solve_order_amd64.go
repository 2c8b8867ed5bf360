package engine

import "golang.org/x/sys/cpu"

// rank is higher for a move that should be tried sooner.
func (o *ordering) rank(in *orderInputs) int {
	if cpu.X86.HasAVX2 {
		return rankAVX2(&o.bytes[in.kind&1], in)
	}
	return o.rankByWords(in)
}

//go:noescape
func rankAVX2(weights *[inputs][orderUnits]int8, in *orderInputs) int

// prefetch starts to load a word that is about to be read.
//
//go:noescape
func prefetch(word *uint64)
