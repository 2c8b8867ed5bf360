package mancala_test

import (
	"fmt"
	"log"

	"mancalabot/mancala"
)

func ExampleSow() {
	row := []int{4, 4, 4, 4, 4, 4}
	stored := mancala.Sow(row, 1)
	fmt.Println(stored, row)
	// Output: 1 [5 0 4 4 5 5]
}

func ExampleSow2() {
	our, their := []int{9, 8, 7}, []int{3, 4, 5}
	stored := mancala.Sow2(our, their, 0)
	fmt.Println(stored, our, their)
	// Output: 2 [1 9 8] [4 5 7]
}

func ExamplePosition_Play() {
	p, err := mancala.Parse(mancala.Kalah, "1,0,2/0/3,4,5/0 a")
	if err != nil {
		log.Fatal(err)
	}
	p, move, err := p.Play(1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("captured", move.Captured, "from", move.CapturedFrom())
	fmt.Println(p)
	// Output:
	// captured 5 from [2]
	// 0,0,2/5/3,0,5/0 b
}

// In Avalanche, the first player can win before the second has moved.
func ExampleGame_Replay() {
	start, err := mancala.Start(mancala.Avalanche, 6, 4)
	if err != nil {
		log.Fatal(err)
	}
	game, err := mancala.NewGame(start).Replay("214645246")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Position().Store(mancala.A), "to", game.Position().Store(mancala.B))
	// Output: 25 to 0
}
