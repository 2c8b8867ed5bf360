package main

import (
	"context"
	"errors"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// provers keeps a solver for each rule set, so that its table is built once.
type provers map[mancala.Rules]*prover

type prover struct {
	solver *engine.Solver
	giveUp context.CancelFunc
}

// drawn reports whether p is a draw. The solver first asks whether the value is
// at least 0 and then whether it is more, and is stopped once 0 is ruled out.
func (all provers) drawn(p mancala.Position) (bool, error) {
	one := all[p.Rules()]
	if one == nil {
		one = new(prover)
		solver, err := engine.NewSolver(p.Rules(), engine.SolverOptions{
			Table: 22, Threads: 1, Memory: 2 << 30,
			Progress: func(known engine.Progress) {
				if known.Least > 0 || known.Most < 0 {
					one.giveUp()
				}
			},
		})
		if err != nil {
			return false, err
		}
		one.solver, all[p.Rules()] = solver, one
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	one.giveUp = cancel
	solution, err := one.solver.Solve(ctx, p)
	if errors.Is(err, context.Canceled) {
		return false, nil
	}
	return err == nil && solution.Value == 0, err
}
