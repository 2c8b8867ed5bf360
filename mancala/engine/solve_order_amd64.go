package engine

var hasAVX2 = supportsAVX2()

// supportsAVX2 asks the processor itself, since this package may import only the standard library.
func supportsAVX2() bool

// rank is higher for a move that should be tried sooner.
func (o *ordering) rank(in *orderInputs) int {
	if hasAVX2 {
		return rankAVX2(&o.units[in.kind&1], in)
	}
	return o.rankByWords(in)
}

//go:noescape
func rankAVX2(weights *[inputs][orderUnits]int16, in *orderInputs) int

// prefetch starts to load a word that is about to be read.
//
//go:noescape
func prefetch(word *uint64)
