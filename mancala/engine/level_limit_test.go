package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/mancala"
)

func TestNoTimeToThinkChangesOnlyTheTopLevel(t *testing.T) {
	for level := MinLevel; level <= MaxLevel; level++ {
		g := mancala.NewGame(mancala.FairStarts(mancala.Kalah)[0])
		for seed := uint64(0); seed < 8 && !g.Position().Over(); seed++ {
			pits, err := TurnWithin(t.Context(), g, level, rand.New(rand.NewPCG(seed, 1)), 0)
			if err != nil || len(pits) == 0 {
				t.Fatalf("level %d: %v, %v", level, pits, err)
			}
			if level < MaxLevel {
				if want, _ := Turn(t.Context(), g, level, rand.New(rand.NewPCG(seed, 1))); !slices.Equal(pits, want) {
					t.Errorf("level %d sowed %v, not %v", level, pits, want)
				}
			}
			for _, pit := range pits {
				if g, _, err = g.Play(pit); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
