package engine_test

import (
	"context"
	"fmt"
	"log"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

func ExampleSolver() {
	start, err := mancala.Start(mancala.Kalah, 6, 2)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := engine.NewSolver(mancala.Kalah, engine.SolverOptions{Table: engine.AutoTable})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := solver.Solve(context.Background(), start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Pit %d wins by %d.\n", solution.Pit, solution.Value)
	// Output: Pit 5 wins by 6.
}
