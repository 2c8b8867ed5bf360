package engine

import (
	"context"
	"testing"

	"mancalabot/mancala"
)

func TestKeeperFindsAWinExactlyWhenThereIsOne(t *testing.T) {
	for _, rules := range bookRules {
		solver, err := NewSolver(rules, SolverOptions{Threads: 1, Memory: 4 << 20})
		if err != nil {
			t.Fatal(err)
		}
		value := func(p mancala.Position, side mancala.Side) int {
			if p.Over() {
				return storeLead(p, side)
			}
			best, err := solver.Solve(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			return Score{Seeds: best.Value}.seenBy(p.Turn()).seenBy(side).Seeds
		}
		keeper, random, won, notWon := borrowWinKeeper(bookStart(rules)), seededRandom(1), 0, 0
		for range 150 {
			g := bookStart(rules)
			for pack(g.Position()).seeds() > 20 {
				g = playedAtRandom(g, 1, random)
			}
			p := g.Position()
			if p.Over() || storeLead(p, p.Turn()) > pack(p).seeds() {
				continue
			}
			pit := keeper.winningPit(t.Context(), p, p.Legal()[0], searchLimits{nodes: 1 << 30, deadline: unhurried})
			switch best := value(p, p.Turn()); {
			case pit == 0 && best <= 0:
				notWon++
			case pit != 0 && value(played(t, g, pit).Position(), p.Turn()) > 0:
				won++
			default:
				t.Errorf("%v %v is worth %+d: got pit %d", rules, p, best, pit)
			}
		}
		if won < 20 || notWon < 20 {
			t.Errorf("%v: %d positions were won, and %d not", rules, won, notWon)
		}
	}
}

func TestKeeperLeavesAnyWinningFavourite(t *testing.T) {
	g := gameFrom(t, mancala.Kalah, "1,1,1,2,2,2/24/1,0,0,0,0,1/13 a", "")
	for _, favourite := range []int{5, 6} {
		if pit := borrowWinKeeper(g).winningPit(t.Context(), g.Position(), favourite, searchLimits{nodes: easyWinNodes, deadline: unhurried}); pit != favourite {
			t.Errorf("got pit %d, want %d", pit, favourite)
		}
	}
}

func TestKeeperStopsAtItsLimits(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	start, hurried := bookStart(mancala.Classic), searchLimits{nodes: 1 << 30}
	for name, c := range map[string]struct {
		ctx    context.Context
		game   mancala.Game
		limits searchLimits
		want   uint64
	}{
		"nodes":                       {t.Context(), start, searchLimits{nodes: 8 * searchPoll, deadline: unhurried}, 8 * searchPoll},
		"cancelled":                   {cancelled, start, searchLimits{nodes: 1 << 30, deadline: unhurried}, searchPoll},
		"no time":                     {t.Context(), start, hurried, leastWinNodes},
		"no time, as second player":   {t.Context(), played(t, start, 6), hurried, searchPoll},
		"no time, from another start": {t.Context(), newGameOf(t, mancala.Classic, 6, 6), hurried, searchPoll},
	} {
		k := borrowWinKeeper(c.game)
		if pit := k.winningPit(c.ctx, c.game.Position(), 0, c.limits); pit != 0 || k.nodes != c.want {
			t.Errorf("%s: got pit %d after %d nodes, want none after %d", name, pit, k.nodes, c.want)
		}
		k.release()
	}
}
