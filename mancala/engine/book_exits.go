package engine

import (
	"context"
	"time"

	"mancalabot/mancala"
)

// This file is shared by the generator of the opening books and the tests that check them.

// eachBookExit follows the book for the first player and every move of the second,
// and visits each position in which the first is left to search. It goes on from one that visit adds to the book.
func eachBookExit(b book, start mancala.Game, visit func(mancala.Game)) {
	seen := map[mancala.Position]bool{}
	var walk func(g mancala.Game)
	walk = func(g mancala.Game) {
		p := g.Position()
		if p.Over() || seen[p] {
			return
		}
		seen[p] = true
		if p.Turn() == mancala.B {
			for _, pit := range p.Legal() {
				walk(mustPlay(g, pit))
			}
			return
		}
		if _, ok := b.find(p); !ok {
			visit(g)
		}
		if best, ok := b.find(p); ok {
			walk(mustPlay(g, best.Pit))
		}
	}
	walk(start)
}

// easyWin reports whether the mover has already won, or is proved to win in easyWinNodes.
func easyWin(ctx context.Context, g mancala.Game) bool {
	p, k := g.Position(), borrowWinKeeper(g)
	defer k.release()
	return storeLead(p, p.Turn()) > pack(p).seeds() ||
		k.winningPit(ctx, p, 0, searchLimits{nodes: easyWinNodes, deadline: time.Now().Add(time.Hour)}) != 0
}

// mustPlay plays a pit that is known to be legal.
func mustPlay(g mancala.Game, pit int) mancala.Game {
	g, _, err := g.Play(pit)
	if err != nil {
		panic(err)
	}
	return g
}
