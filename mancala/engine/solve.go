package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"mancalabot/mancala"
)

const (
	// AutoTable is the [SolverOptions.Table] that fits the table to each position.
	AutoTable = -1

	defaultMemory = 1 << 30
	minProofCache = 1 << 19
)

// ErrTableTooLarge reports an endgame table that does not fit in the memory allowed.
var ErrTableTooLarge = errors.New("the endgame table is too large")

// ErrOutOfMemory reports that the system would not give as much memory as [SolverOptions.Memory] allows.
var ErrOutOfMemory = errors.New("not enough memory")

// SolverOptions trade a [Solver]'s memory and processors for time. None of them
// changes a value.
type SolverOptions struct {
	// Table is the most seeds in play that the endgame table covers: 0 for no
	// table, or [AutoTable].
	Table int
	// Threads is the number of threads that search. Zero, or more than there are
	// processors, means one for each processor.
	Threads int
	// Memory limits the table and the cache together, in bytes. It is at least
	// 1 MiB, or zero for 1 GiB.
	Memory int64
	// Progress, if set, is called before each step, on the goroutine that called Solve.
	Progress func(Progress)
}

// Progress says how far a [Solver] has come with a position.
type Progress struct {
	Built, Table int // the seeds that the endgame table covers, and is to cover
	Least, Most  int // the value lies between these, inclusive
}

// Solution is the outcome of a position under perfect play.
type Solution struct {
	Value int // the final store of the side to move, less the opponent's
	Pit   int // a move that reaches Value; among equals, threads may vary the choice
}

// Solver finds exact values. It keeps its table and cache from one position to
// the next while the rows are as long, so is not safe for concurrent use.
type Solver struct {
	rules   mancala.Rules
	options SolverOptions
	table   *endgames
	cache   proofCache
}

// NewSolver returns a solver for Kalah or Classic. It takes no memory until it solves.
func NewSolver(rules mancala.Rules, options SolverOptions) (*Solver, error) {
	options.Memory = cmp.Or(options.Memory, defaultMemory)
	switch {
	case rules != mancala.Kalah && rules != mancala.Classic:
		return nil, fmt.Errorf("only %v and %v can be solved, not %v", mancala.Classic, mancala.Kalah, rules)
	case options.Table < AutoTable:
		return nil, fmt.Errorf("a table cannot cover %d seeds", options.Table)
	case options.Threads < 0:
		return nil, fmt.Errorf("cannot search on %d threads", options.Threads)
	case options.Memory < 2*minProofCache:
		return nil, errors.New("the solver needs at least 1 MiB of memory")
	}
	processors := runtime.GOMAXPROCS(0)
	options.Threads = min(cmp.Or(options.Threads, processors), processors)
	return &Solver{rules: rules, options: options}, nil
}

// Solve returns the value of p and a best move, or ctx's error if that ends
// first; the solver can then be used again. It refuses at once a finished game
// with [mancala.ErrGameOver], a table that would not fit with [ErrTableTooLarge],
// and on Unix a position that needs more than the system gives with [ErrOutOfMemory].
func (s *Solver) Solve(ctx context.Context, p mancala.Position) (Solution, error) {
	switch {
	case p.Over():
		return Solution{}, mancala.ErrGameOver
	case p.Rules() != s.rules:
		return Solution{}, fmt.Errorf("a solver for %v cannot solve %v", s.rules, p.Rules())
	}
	b := pack(p)
	seeds := b.seeds()
	tabled, err := s.prepare(p.Pits(), seeds)
	if err != nil {
		return Solution{}, err
	}

	lead := p.Store(p.Turn()) - p.Store(p.Turn().Other())
	value := func(share int) int { return lead + 2*share - seeds }
	least, most := 0, seeds
	report := func() {
		if s.options.Progress != nil {
			s.options.Progress(Progress{s.table.seeds(), max(tabled, s.table.seeds()), value(least), value(most)})
		}
	}
	for s.table.seeds() < tabled {
		report()
		if err := s.table.grow(ctx, s.options.Threads); err != nil {
			return Solution{}, err
		}
	}

	provers := s.provers(seeds)
	moves := provers[0].rootMoves(b)
	for need := (seeds + 1) / 2; least < most; {
		report()
		ceiling := 0
		for i, move := range moves {
			share, err := settle(ctx, provers, b, move, need)
			if err != nil {
				return Solution{}, err
			}
			ceiling = max(ceiling, share)
			if share >= need {
				moves = slices.Insert(slices.Delete(moves, i, i+1), 0, move)
				break
			}
		}
		if ceiling >= need {
			least, need = ceiling, ceiling+1
		} else {
			most, need = ceiling, ceiling
		}
	}
	return Solution{Value: value(least), Pit: p.Pits() - moves[0]}, nil
}

// prepare sizes the cache for a position, and returns the seeds that the table
// is to cover.
func (s *Solver) prepare(pits, seeds int) (tabled int, err error) {
	memory := s.options.Memory
	reserved := s.options.Table
	tabled = min(reserved, seeds)
	if reserved == AutoTable {
		reserved = largestTable(pits, memory/4)
		tabled = min(reserved, seeds/3)
	} else if limit := largestTable(pits, memory-minProofCache); min(reserved, maxSeeds) > limit {
		return 0, fmt.Errorf("%w: on %d pits, %d MiB holds %d seeds, not %d", ErrTableTooLarge, pits, memory>>20, limit, reserved)
	}

	if s.table == nil || s.table.sower.pits != pits {
		s.table = newEndgames(sowerFor(s.rules, pits))
		s.dropCache()
	}
	// A small search is quicker in a cache that the processor can hold.
	size := min(memory-boardsUpTo(pits, min(reserved, maxSeeds)), max(minProofCache, int64(1)<<min(seeds/2+pits+3, 40)))
	renew := size >= 2*s.cache.size
	needed := max(0, boardsUpTo(pits, tabled)-boardsUpTo(pits, s.table.seeds()))
	if renew {
		s.dropCache()
		needed += size
	}
	if !hasRoom(needed) {
		return 0, fmt.Errorf("%w: the system refused %d MiB", ErrOutOfMemory, needed>>20)
	}
	if renew {
		s.cache = newProofCache(size, pits, s.options.Threads > 1)
	}
	return tabled, nil
}

// hasRoom reports whether that many more bytes can be allocated.
func hasRoom(size int64) bool {
	// Go takes addresses 64 MiB at a time, and may need as many again to align them.
	const margin = 128 << 20
	return size <= 2*minProofCache || size <= math.MaxInt-margin && systemGrants(int(size)+margin)
}

// dropCache gives back what is no longer used, lest old and new together pass the limit.
func (s *Solver) dropCache() {
	if s.cache.size > 0 {
		s.cache = proofCache{}
		debug.FreeOSMemory()
	}
}

// largestTable returns the most seeds that a table of that many bytes covers.
func largestTable(pits int, size int64) int {
	seeds := 0
	for seeds < maxSeeds && boardsUpTo(pits, seeds+1) <= size {
		seeds++
	}
	return seeds
}

func (s *Solver) provers(seeds int) []*prover {
	provers := make([]*prover, s.options.Threads)
	for i := range provers {
		provers[i] = newProver(s.rules, s.table, s.cache)
		if len(provers) > 1 {
			provers[i].sharedFrom = max(s.table.seeds()+4, seeds/2)
		}
	}
	return provers
}

// settle bounds the share that a move secures, as [prover.prove] does. Every
// prover takes up the same question, and the first to answer stops the rest.
func settle(ctx context.Context, provers []*prover, b board, move, need int) (int, error) {
	// A team of its own keeps a late cancellation from stopping a later question.
	shared := new(team)
	defer context.AfterFunc(ctx, func() { shared.stop.Store(true) })()
	var answer int
	var group sync.WaitGroup
	for _, p := range provers {
		p.team = shared
		group.Go(func() {
			share := p.try(b, move, need)
			if shared.stop.CompareAndSwap(false, true) {
				answer = share
			}
		})
	}
	group.Wait()
	return answer, ctx.Err()
}

// try is [prover.prove] for one move from b.
func (p *prover) try(b board, move, need int) int {
	seeds := b.seeds()
	next, gain, again, over := p.sower.move(b, move)
	if over {
		return (seeds + gain) / 2
	}
	if gain >= need {
		return gain
	}
	c := branch{board: next, seeds: seeds - gain, again: again}
	c.number = p.number.of(next, c.seeds)
	return p.follow(&c, seeds, need, 0)
}

// rootMoves returns the indexes that can be sown, the most promising first.
func (p *prover) rootMoves(b board) []int {
	var moves []int
	var promise [mancala.MaxPits]int
	seeds := b.seeds()
	for left := occupied(b.us); left != 0; left &= left - 1 {
		i := lowest(left)
		next, gain, again, _ := p.sower.move(b, i)
		c := branch{board: next, seeds: seeds - gain, index: i, again: again}
		promise[i] = c.promise(seeds)
		moves = append(moves, i)
	}
	slices.SortStableFunc(moves, func(i, j int) int { return promise[j] - promise[i] })
	return moves
}
