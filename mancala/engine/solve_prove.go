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
	stack      []*[8]branch
	ordering   *ordering // nil on rows that none was fitted to
	// observe, if set, is told each result and the nodes it took. The ordering is fitted to these.
	observe func(at *branch, need, share int, nodes uint64)
	// spent, if set, is asked every searchPoll nodes whether the team should stop.
	spent func() bool
	// stopAt, if set, is the node at which the team stops.
	stopAt uint64
}

// newProver returns a prover that works alone. It needs a team before it searches.
func newProver(rules mancala.Rules, table *endgames, cache proofCache) *prover {
	p := &prover{sower: table.sower, number: table.number, table: table, cache: cache, sharedFrom: maxSeeds + 1}
	if table.sower.pits == orderPits && rules == mancala.Kalah {
		p.ordering = kalahOrdering()
	}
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
	bucket *proofBucket
	tag    uint64
	known  proof
	seeds  int
	index  int
	again  bool
	// doomed expects the mover after this move to fall short, so that the order of its moves will hardly matter.
	doomed bool
}

// bounds turns the seeds that each side is sure of after the move into the
// least and most that the mover gets of the seeds in play before it.
func (c *branch) bounds(seeds, ours, theirs int) (least, most int) {
	if c.again {
		return seeds - c.seeds + ours, seeds - theirs
	}
	return seeds - c.seeds + theirs, seeds - ours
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
	b, seeds := at.board, at.seeds
	p.nodes++
	if p.nodes == p.stopAt || p.nodes%searchPoll == 0 && p.spent != nil && p.spent() {
		p.team.stop.Store(true)
		return 0
	}
	start := p.nodes
	if ply == len(p.stack) {
		p.stack = append(p.stack, new([8]branch))
	}
	open := p.stack[ply]
	count, ceiling := 0, 0

	for left := occupied(b.us); left != 0; left &= left - 1 {
		i := lowest(left)
		next, gain, again, over := p.sower.move(b, i)
		if over {
			gain = (seeds + gain) / 2
			ceiling = max(ceiling, gain)
		}
		if gain >= need {
			return gain
		}
		if over {
			continue
		}
		sure := bankable(next.us)
		if again {
			if gain+sure >= need {
				return gain + sure
			}
		} else if seeds-sure < need {
			ceiling = max(ceiling, seeds-sure)
			continue
		}
		c := &open[count&7]
		c.board, c.seeds, c.index, c.again = next, seeds-gain, i, again
		count++
	}

	// Asking for every branch's memory, and ranking the moves meanwhile, lets the waits overlap.
	tabled := p.table.seeds()
	for k := range count {
		c := &open[k&7]
		c.number = p.number.of(c.board, c.seeds)
		switch {
		case c.seeds <= tabled:
			p.touched += *p.table.slot(c.seeds, c.number)
		case c.seeds <= p.cache.smallSeeds:
			prefetch(&p.cache.small[c.number/8])
		default:
			c.bucket, c.tag = p.cache.locate(c.number)
			prefetch(&c.bucket[0])
		}
	}
	var promise [8]int32
	if count > 1 {
		fitted := p.fitted(at, need)
		for k := range count {
			switch c := &open[k&7]; {
			case c.seeds <= tabled:
			case fitted:
				var in orderInputs
				in.describe(at, c, need)
				promise[k&7] = int32(p.ordering.rank(&in))
			default:
				promise[k&7] = int32(c.promise(seeds))
			}
		}
	}

	var order [16]int32
	queued := 0
	for k := range count {
		c := &open[k&7]
		switch {
		case c.seeds <= tabled:
			share := int(*p.table.slot(c.seeds, c.number)) - 1
			c.known = newProof(share, c.seeds-share, 0)
		case c.seeds <= p.cache.smallSeeds:
			c.known = p.cache.findSmall(c.number)
		case c.seeds <= p.cache.seeds:
			c.known = c.bucket.find(c.tag)
		default:
			c.known = 0
		}
		least, most := c.bounds(seeds, c.known.ours(), c.known.theirs())
		if least >= need {
			return p.record(at, need, least, start)
		}
		if most < need {
			ceiling = max(ceiling, most)
			continue
		}
		order[queued&7] = promise[k&7]<<3 | int32(k)
		queued++
	}
	for k := 1; k < queued; k++ {
		for j := k; j > 0; j-- {
			x, y := order[(j-1)&7], order[j&7]
			order[(j-1)&7], order[j&7] = max(x, y), min(x, y)
		}
	}

	shared := seeds >= p.sharedFrom
	for k, firstPass := 0, queued; k < queued; k++ {
		c := &open[order[k&15]&7]
		var mark *atomic.Uint64
		if shared && k > 0 {
			// Another thread may have settled this board meanwhile.
			if known := p.recall(at); known.ours() >= need {
				return known.ours()
			} else if most := seeds - known.theirs(); most < need {
				return most
			}
		}
		if shared {
			mark = &p.team.busy[c.number*0x9e3779b97f4a7c15>>52]
			if k > 0 && k < firstPass && mark.Load() == c.number {
				order[queued&15] = order[k&15]
				queued++
				continue
			}
			mark.Store(c.number)
		}
		c.doomed = c.again == (at.doomed || k > 0)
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
		p.cache.keep(at.bucket, at.tag, found)
	}
	return share
}

// recall returns what the cache knows of the board after c.
func (p *prover) recall(c *branch) proof {
	switch {
	case c.seeds <= p.cache.smallSeeds:
		return p.cache.findSmall(c.number)
	case c.seeds <= p.cache.seeds:
		return c.bucket.find(c.tag)
	}
	return 0
}
