package engine

import (
	"testing"

	"mancalabot/mancala"
)

func TestWideStepsTakeTheSameCourse(t *testing.T) {
	for _, rules := range []mancala.Rules{mancala.Classic, mancala.Kalah} {
		table := probeTable(t, rules, 10)
		heaped, _ := mancala.Parse(rules, "0,27,0,1,0,1/9/0,1,0,0,1,0/8 a")
		for _, tabled := range []int{0, 4, 10} {
			wide, plain := newProbe(rules, 6, 0, table, tabled), newProbe(rules, 6, 0, table, tabled)
			if wide.prover.wide == nil {
				t.Skip("this processor has no wide steps")
			}
			plain.prover.wide = nil
			for i, p := range append(probePositions(rules, 35, 30), heaped) {
				got, _ := wide.atLeast(t.Context(), p, i%9-4, 5000)
				if want, _ := plain.atLeast(t.Context(), p, i%9-4, 5000); got != want {
					t.Fatalf("%v %v, table of %d: found %+v, want %+v", rules, p, tabled, got, want)
				}
			}
		}
	}
}
