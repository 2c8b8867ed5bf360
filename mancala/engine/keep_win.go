package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"mancalabot/mancala"
)

const (
	// easyWinNodes prove any win that a book leaves to the search, in some milliseconds.
	easyWinNodes = 64 << 10

	// leastWinNodes keep such a win even in a turn that has no time.
	leastWinNodes = 2 * easyWinNodes

	firstWinNodes = easyWinNodes / 16
	winCacheBytes = 2 << 20
)

// winKeeper takes over where a book ends. It asks the solver's search only
// whether a move wins, which costs a small part of asking by how much.
type winKeeper struct {
	rules mancala.Rules
	*prover
	leastNodes uint64 // a search may go on to these after its deadline
}

var idleWinKeepers [len(ruleSets)]sync.Pool

// borrowWinKeeper returns a keeper with an empty cache for the mover in g, a game
// of Kalah or Classic on rows of bookPits. It must be released.
func borrowWinKeeper(g mancala.Game) *winKeeper {
	rules := g.Start().Rules()
	k, ok := idleWinKeepers[rules].Get().(*winKeeper)
	if ok {
		clear(k.cache.buckets)
		clear(k.cache.small)
	} else {
		k = &winKeeper{rules: rules, prover: newProver(rules, newEndgames(sowerFor(rules, bookPits)), newProofCache(winCacheBytes, bookPits, false))}
	}
	k.leastNodes = 0
	// Only here is a proof sure to come soon. Elsewhere it would hold up a crowd for nothing.
	if g.Start() == bookStart(rules).Start() && g.Position().Turn() == mancala.A {
		k.leastNodes = leastWinNodes
	}
	return k
}

func (k *winKeeper) release() { idleWinKeepers[k.rules].Put(k) }

// winningPit returns a pit that is proved to win, or 0 if none does or the
// limits end first. The moves take turns at growing numbers of nodes, so the
// easiest proof is found, whose sequel will be easy too. The pit favourite, unless 0, goes first.
func (k *winKeeper) winningPit(ctx context.Context, p mancala.Position, favourite int, limits searchLimits) int {
	b := pack(p)
	need := (b.seeds()-storeLead(p, p.Turn()))/2 + 1
	if need <= 0 || need > b.seeds() {
		return 0 // no move changes the result
	}
	open := k.rootMoves(b)
	if at := slices.Index(open, bookPits-favourite); at > 0 {
		open = slices.Insert(slices.Delete(open, at, at+1), 0, bookPits-favourite)
	}

	k.nodes, k.team = 0, new(team)
	spent := func() bool {
		return k.nodes >= uint64(limits.nodes) || ctx.Err() != nil ||
			k.nodes >= k.leastNodes && !time.Now().Before(limits.deadline)
	}
	for nodes := uint64(firstWinNodes); len(open) > 0; nodes *= 2 {
		var unsettled []int
		for _, move := range open {
			until := k.nodes + nodes
			k.spent = func() bool { return k.nodes >= until || spent() }
			switch share := k.try(b, move, need); {
			case k.team.stop.Swap(false):
				unsettled = append(unsettled, move)
			case share >= need:
				return bookPits - move
			}
			if spent() {
				return 0
			}
		}
		open = unsettled
	}
	return 0
}
