// Package perfect plays small endgames of Classic and Kalah perfectly. Its
// choices follow from exact values alone, so no tuning of the engine changes them.
package perfect

import (
	"context"
	"slices"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// MaxSeeds is the most seeds in play at which a whole line takes only milliseconds.
const MaxSeeds = 20

// Player remembers what it has proved, in under 1 MiB. It is not safe for concurrent use.
type Player struct{ solver *engine.Solver }

// New returns a player for Classic or Kalah.
func New(rules mancala.Rules) (Player, error) {
	solver, err := engine.NewSolver(rules, engine.SolverOptions{Threads: 1, Memory: 1 << 20})
	return Player{solver}, err
}

// Value returns side's final store less the opponent's.
func (pl Player) Value(ctx context.Context, p mancala.Position, side mancala.Side) (int, error) {
	if p.Over() {
		return Lead(p, side), nil
	}
	s, err := pl.solver.Solve(ctx, p)
	if p.Turn() != side {
		return -s.Value, err
	}
	return s.Value, err
}

// Option is a legal move, and its value and what it banks at once for the mover.
type Option struct{ Pit, Value, Banked int }

// Options returns the legal moves, lowest pit first.
func (pl Player) Options(ctx context.Context, p mancala.Position) ([]Option, error) {
	var options []Option
	for _, pit := range p.Legal() {
		next, _, err := p.Play(pit)
		if err != nil {
			return nil, err
		}
		value, err := pl.Value(ctx, next, p.Turn())
		if err != nil {
			return nil, err
		}
		options = append(options, Option{pit, value, next.Store(p.Turn()) - p.Store(p.Turn())})
	}
	return options, nil
}

// Finish plays g to its end. Of the best moves, each side takes the one that
// banks most at once, and of those the lowest pit.
func (pl Player) Finish(ctx context.Context, g mancala.Game) (mancala.Game, error) {
	value, err := pl.Value(ctx, g.Position(), mancala.A)
	for err == nil && !g.Position().Over() {
		g, err = pl.keep(ctx, g, value)
	}
	return g, err
}

// keep plays the move that [Player.Finish] prefers, given g's value for side A.
func (pl Player) keep(ctx context.Context, g mancala.Game, value int) (mancala.Game, error) {
	var choices []mancala.Game
	for _, pit := range g.Position().Legal() {
		next, _, err := g.Play(pit)
		if err != nil {
			return g, err
		}
		choices = append(choices, next)
	}
	mover, last := g.Position().Turn(), len(choices)-1
	slices.SortStableFunc(choices, func(a, b mancala.Game) int { return b.Position().Store(mover) - a.Position().Store(mover) })
	for _, next := range choices[:last] {
		if kept, err := pl.Value(ctx, next.Position(), mancala.A); err != nil || kept == value {
			return next, err
		}
	}
	return choices[last], nil
}

// Lead returns side's store less the opponent's.
func Lead(p mancala.Position, side mancala.Side) int { return p.Store(side) - p.Store(side.Other()) }

// InPlay returns the number of seeds in both rows.
func InPlay(p mancala.Position) int {
	seeds := 0
	for pit := 1; pit <= p.Pits(); pit++ {
		seeds += p.Seeds(mancala.A, pit) + p.Seeds(mancala.B, pit)
	}
	return seeds
}
