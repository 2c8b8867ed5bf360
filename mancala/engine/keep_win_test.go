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
		keeper, random, won, notWon := borrowWinKeeper(rules), seededRandom(1), 0, 0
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
	p := gameFrom(t, mancala.Kalah, "1,1,1,2,2,2/24/1,0,0,0,0,1/13 a", "").Position()
	for _, favourite := range []int{5, 6} {
		if pit := borrowWinKeeper(mancala.Kalah).winningPit(t.Context(), p, favourite, searchLimits{nodes: easyWinNodes}); pit != favourite {
			t.Errorf("got pit %d, want %d", pit, favourite)
		}
	}
}

func TestKeeperStopsAtItsLimits(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx    context.Context
		limits searchLimits
		want   uint64
	}{
		"nodes":     {t.Context(), searchLimits{nodes: 8 * searchPoll, deadline: unhurried}, 8 * searchPoll},
		"no time":   {t.Context(), searchLimits{nodes: 1 << 30}, leastWinNodes},
		"cancelled": {cancelled, searchLimits{nodes: 1 << 30, deadline: unhurried}, searchPoll},
	} {
		k := borrowWinKeeper(mancala.Classic)
		if pit := k.winningPit(c.ctx, bookStart(mancala.Classic).Position(), 0, c.limits); pit != 0 || k.nodes != c.want {
			t.Errorf("%s: got pit %d after %d nodes, want none after %d", name, pit, k.nodes, c.want)
		}
	}
}
