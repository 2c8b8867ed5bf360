package main

import (
	"context"
	"slices"

	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
)

const minSteps, maxSteps = 2, 4

// candidate is a position that may make a puzzle.
type candidate struct {
	depth    int
	solution mancala.Game
	asked    []mancala.Position
}

// examine finds the solution and its steps. There are none unless just one
// move wins, and another banks more.
func examine(ctx context.Context, player perfect.Player, p mancala.Position, depth int) (candidate, error) {
	c := candidate{depth: depth}
	options, err := player.Options(ctx, p)
	if err != nil {
		return c, err
	}
	win, unique := onlyWin(options)
	if !unique || !slices.ContainsFunc(options, func(o perfect.Option) bool { return o.Banked > win.Banked }) {
		return c, nil
	}
	if c.solution, err = player.Finish(ctx, mancala.NewGame(p)); err != nil {
		return c, err
	}
	for ply := 0; ply < c.solution.Len() && len(c.asked) < maxSteps; ply++ {
		at := c.solution.At(ply)
		if at.Turn() != mancala.A || len(at.Legal()) == 1 {
			continue
		}
		if options, err = player.Options(ctx, at); err != nil {
			return c, err
		}
		if _, unique = onlyWin(options); !unique {
			break
		}
		c.asked = append(c.asked, at)
	}
	return c, nil
}

func onlyWin(options []perfect.Option) (win perfect.Option, unique bool) {
	wins := 0
	for _, o := range options {
		if o.Value > 0 {
			win, wins = o, wins+1
		}
	}
	return win, wins == 1
}

// hasIdea reports whether the win comes by a chain of extra turns, a capture,
// or a row run dry, and not by a seed here and there.
func (c candidate) hasIdea() bool {
	const chain, capture, sweep = 2, 3, 4
	extra := 0
	for ply, m := range c.solution.History() {
		if c.solution.At(ply).Store(mancala.A) > half {
			break
		}
		extra++
		if m.Side != mancala.A || !m.ExtraTurn {
			extra = 0
		}
		if extra >= chain || m.Side == mancala.A && m.Captured >= capture || m.Swept[mancala.A] >= sweep {
			return true
		}
	}
	return false
}
