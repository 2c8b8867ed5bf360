package engine

import (
	"math/bits"
	"sync/atomic"
)

// proof is what is known of one board, in a word so that threads can share it
// without a lock. From the lowest bit: the seeds that the mover is sure of (8),
// those the opponent is sure of (8), the logarithm of the work it took (5), and a
// tag. The zero proof holds for any board.
type proof uint64

const (
	proofTagShift = 21
	proofTagBits  = 64 - proofTagShift
)

func newProof(ours, theirs, effort int) proof {
	return proof(ours | theirs<<8 | effort<<16)
}

func (p proof) ours() int   { return int(uint8(p)) }
func (p proof) theirs() int { return int(uint8(p >> 8)) }
func (p proof) effort() int { return int(p >> 16 & 31) }

type proofBucket [4]uint64

const proofBucketBytes = 32

// proofCache remembers proofs by board number. A bucket's place and a proof's
// tag together hold the whole number, so two boards are never confused.
type proofCache struct {
	buckets []proofBucket
	shift   uint // the logarithm of len(buckets)
	// seeds is the most seeds in play at which numbers still fit.
	seeds int
	// Most of a search is among boards of up to smallSeeds, so each has a byte of its own in small, at
	// its number: four bits for each side's sure seeds. That keeps them close together, and never evicted.
	small      []uint64
	smallSeeds int
	size       int64 // the bytes set aside for buckets and small
	shared     bool  // whether more than one thread writes
}

// maxSmallSeeds is the most seeds in play at which four bits hold nearly every proof whole.
const maxSmallSeeds = 22

// newProofCache returns the largest cache that fits in size bytes, at most half of them in buckets.
func newProofCache(size int64, pits int, shared bool) proofCache {
	c := proofCache{shift: uint(bits.Len64(uint64(size/proofBucketBytes)) - 2), size: size, shared: shared}
	c.smallSeeds = min(largestTable(pits, size-proofBucketBytes<<c.shift-8), maxSmallSeeds)
	c.small = allocate[uint64](int(boardsUpTo(pits, c.smallSeeds)/8 + 1))
	c.buckets = allocate[proofBucket](1 << c.shift)
	for c.seeds < maxSeeds && boardsUpTo(pits, c.seeds+1) < 1<<min(c.shift+proofTagBits, 62) {
		c.seeds++
	}
	return c
}

// write spares a lone thread the cost of an atomic store.
func (c *proofCache) write(word *uint64, value uint64) {
	if c.shared {
		atomic.StoreUint64(word, value)
	} else {
		*word = value
	}
}

func (c *proofCache) findSmall(number uint64) proof {
	entry := atomic.LoadUint64(&c.small[number/8]) >> (number % 8 * 8)
	return proof(entry&15 | entry&0xf0<<4)
}

// keepSmall may undo another thread's write to the same word, which only forgets a proof.
func (c *proofCache) keepSmall(number uint64, p proof) {
	word, shift := &c.small[number/8], number%8*8
	c.write(word, atomic.LoadUint64(word)&^(0xff<<shift)|uint64(min(p.ours(), 15)|min(p.theirs(), 15)<<4)<<shift)
}

func (c *proofCache) locate(number uint64) (bucket *proofBucket, tag uint64) {
	tag = number >> (c.shift & 63)
	return &c.buckets[(number+tag*0x9e3779b97f4a7c15>>32)&uint64(len(c.buckets)-1)], tag
}

// find returns what is known of the board with that many seeds in play and that number.
func (c *proofCache) find(seeds int, number uint64) proof {
	switch {
	case seeds <= c.smallSeeds:
		return c.findSmall(number)
	case seeds > c.seeds:
		return 0
	}
	b, tag := c.locate(number)
	var found uint64
	for i := range b {
		if word := atomic.LoadUint64(&b[i]); word>>proofTagShift == tag {
			found |= word // an empty slot matches tag 0, and adds nothing
		}
	}
	return proof(found)
}

// keep stores p over the same board's proof, or else over the cheapest one.
func (c *proofCache) keep(number uint64, p proof) {
	b, tag := c.locate(number)
	cheapest := 32 * len(b)
	for i := range b {
		old := proof(atomic.LoadUint64(&b[i]))
		if uint64(old)>>proofTagShift == tag {
			cheapest = i
			break
		}
		cheapest = min(cheapest, old.effort()*len(b)+i)
	}
	c.write(&b[cheapest&(len(b)-1)], tag<<proofTagShift|uint64(p))
}
