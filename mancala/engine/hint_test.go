package engine_test

import (
	"context"
	"fmt"
	"log"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

func ExampleAdvise() {
	start, err := mancala.Start(mancala.Kalah, 6, 1)
	if err != nil {
		log.Fatal(err)
	}
	advice, err := engine.Advise(context.Background(), mancala.NewGame(start))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", advice)
	// Output: {Pit:6 Score:{Seeds:2 Exact:true}}
}
