package engine

import (
	"math/bits"
	"sync/atomic"

	"mancalabot/mancala"
)

// prover is one thread's null-window search. It counts in shares of the seeds
// still in play, so boards that differ only in their stores are one board.
type prover struct {
	sower  *sower
	number *numbering
	table  *endgames
	cache  proofCache
	team   *team
	nodes  uint64
	// sharedFrom is the fewest seeds in play at which threads keep out of each other's way.
	sharedFrom int
	touched    uint8 // receives the early loads, so that they are not optimised away
	stack      []*fan
	ordering   *ordering // nil on rows that none was fitted to
	wide       *wide     // nil unless the processor can take all moves at once
	// observe, if set, is told each result and the nodes it took. The ordering is fitted to these.
	observe func(at *branch, need, share int, nodes uint64)
	// spent, if set, is asked every searchPoll nodes whether the team should stop.
	spent func() bool
	// stopAt, if set, is the node at which the team stops.
	stopAt uint64
}

// wideSeeds is the most seeds in play that a [wide] can take.
const wideSeeds = 31

// newProver returns a prover that works alone. It needs a team before it searches, and the table must not grow meanwhile.
func newProver(rules mancala.Rules, table *endgames, cache proofCache) *prover {
	p := &prover{sower: table.sower, number: table.number, table: table, cache: cache, sharedFrom: maxSeeds + 1}
	if table.sower.pits == orderPits {
		p.ordering = orderings[rules]()
	}
	p.wide = newWide(p)
	return p
}

// team is what the threads that work on one question share, beside the cache.
type team struct {
	stop atomic.Bool
	_    [64]byte               // keeps stop, read at every node, off the lines written below
	busy [1 << 12]atomic.Uint64 // the numbers of the boards being searched, by hash
}

// branch is a move whose outcome is still open.
type branch struct {
	board  board
	number uint64
	known  proof
	seeds  int
	index  int
	again  bool
	// doomed expects the mover after this move to fall short, so that the order of its moves will hardly matter.
	doomed bool
}

// promise ranks a move from a board with that many seeds in play. Extra turns
// come first, those nearest the store before the rest, since they leave the
// others intact. Then come moves that bank seeds and leave the opponent few
// replies, which makes for short proofs. The weights were tuned on node counts.
func (c *branch) promise(seeds int) int {
	if c.again {
		return 1<<12 - c.index
	}
	ours, theirs := c.board.them, c.board.us
	return 21*(seeds-c.seeds) - 5*c.index - 2*rowSum(ours) +
		rowSum(10*(occupied(ours)>>7)+6*(reaching(ours)>>7)) - 15*rowSum(occupied(theirs)>>7)
}

// prove settles whether the mover gets need of the seeds in play after c. A result of at
// least need is a lower bound on the share, and any other an upper bound. Once
// the team has stopped, it means nothing.
func (p *prover) prove(at *branch, need, ply int) int {
	seeds := at.seeds
	p.nodes++
	if p.nodes == p.stopAt || p.nodes%searchPoll == 0 && p.spent != nil && p.spent() {
		p.team.stop.Store(true)
		return 0
	}
	start := p.nodes
	if ply == len(p.stack) {
		p.stack = append(p.stack, new(fan))
	}
	f := p.stack[ply]
	wide := p.wide != nil && seeds <= wideSeeds

	if wide {
		p.wide.spread(f, at, need)
	} else {
		p.spread(f, at, need)
	}
	if f.least >= need {
		return f.least
	}
	for far := f.far; far != 0; far &= far - 1 {
		bucket, _ := p.cache.locate(f.number[bits.TrailingZeros8(far)&7])
		prefetch(&bucket[0])
	}
	// Some of the ranking will be wasted, but it is done while the cache entries load.
	switch {
	case f.open&(f.open-1) == 0 || !p.fitted(at, need):
	case wide:
		p.wide.rank(f, at, need)
	default:
		p.rank(f, at, need)
	}
	unread := f.open
	if wide {
		p.wide.consult(f, seeds, need)
		unread = f.far
	}
	if unread != 0 {
		p.consult(f, unread, seeds, need)
	}
	if f.least >= need {
		return p.record(at, need, f.least, start)
	}

	// A postponed move's turn is below that of any other.
	const postponed = -1 << 32
	shared, ceiling, c := seeds >= p.sharedFrom, f.ceiling, &f.child
	for first := true; f.open != 0; first = false {
		i, turn := f.next()
		c.board, c.number, c.known = board{f.us[i], f.them[i]}, f.number[i], f.known[i]
		c.seeds, c.again = int(f.seeds[i]), f.again>>i&1 != 0
		var mark *atomic.Uint64
		if shared && !first {
			// Another thread may have settled this board meanwhile.
			if known := p.cache.find(seeds, at.number); known.ours() >= need {
				return known.ours()
			} else if most := seeds - known.theirs(); most < need {
				return most
			}
		}
		if shared {
			mark = &p.team.busy[c.number*0x9e3779b97f4a7c15>>52]
			if !first && turn > postponed && mark.Load() == c.number {
				f.turn[i] += 2 * postponed
				continue
			}
			mark.Store(c.number)
		}
		f.open &^= 1 << i
		f.turn[i] = tried
		c.doomed = c.again == (at.doomed || !first)
		share := p.follow(c, seeds, need, ply+1)
		if shared {
			mark.Store(0)
		}
		if p.team.stop.Load() {
			return 0
		}
		if share >= need {
			return p.record(at, need, share, start)
		}
		ceiling = max(ceiling, share)
	}
	return p.record(at, need, ceiling, start)
}

// follow is [prover.prove] for the player who makes the move c with that many seeds in play.
func (p *prover) follow(c *branch, seeds, need, ply int) int {
	if c.again {
		gain := seeds - c.seeds
		return gain + p.prove(c, need-gain, ply)
	}
	return seeds - p.prove(c, seeds-need+1, ply)
}

// record caches and returns the bound that a search begun at node start has found.
func (p *prover) record(at *branch, need, share int, start uint64) int {
	if p.observe != nil {
		p.observe(at, need, share, p.nodes-start+1)
	}
	if at.seeds > p.cache.seeds {
		return share
	}
	effort := min(max(bits.Len64(p.nodes-start), at.known.effort()), 31)
	found := newProof(share, at.known.theirs(), effort)
	if share < need {
		found = newProof(at.known.ours(), at.seeds-share, effort)
	}
	if at.seeds <= p.cache.smallSeeds {
		p.cache.keepSmall(at.number, found)
	} else {
		p.cache.keep(at.number, found)
	}
	return share
}
