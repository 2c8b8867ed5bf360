package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"mancalabot/mancala"
)

// candidate returns the nth start to try: the standard one with up to four
// seeds moved, and no pit empty or over 7.
func candidate(rules mancala.Rules, n int) (mancala.Position, error) {
	random := rand.New(rand.NewPCG(uint64(rules), uint64(n)))
	for {
		pits := slices.Repeat([]int{mancala.DefaultSeeds}, 2*mancala.DefaultPits)
		for range 4 {
			pits[random.IntN(len(pits))]--
			pits[random.IntN(len(pits))]++
		}
		if slices.Min(pits) > 0 && slices.Max(pits) <= 7 {
			return mancala.Parse(rules, row(pits[:mancala.DefaultPits])+"/0/"+row(pits[mancala.DefaultPits:])+"/0 a")
		}
	}
}

func row(pits []int) string {
	return fmt.Sprintf("%d,%d,%d,%d,%d,%d", pits[0], pits[1], pits[2], pits[3], pits[4], pits[5])
}
