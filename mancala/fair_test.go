package mancala_test

import (
	"testing"

	"mancalabot/mancala"
)

func TestFairStarts(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		starts := mancala.FairStarts(rules)
		if rules != mancala.Classic && rules != mancala.Kalah {
			if starts != nil {
				t.Errorf("%v has fair starts: %v", rules, starts)
			}
			continue
		}
		if len(starts) < 12 {
			t.Errorf("%v has %d fair starts, want at least 12", rules, len(starts))
		}
		seen := map[mancala.Position]bool{}
		for _, p := range starts {
			seeds := 0
			for pit := 1; pit <= p.Pits(); pit++ {
				seeds += p.Seeds(mancala.A, pit) + p.Seeds(mancala.B, pit)
			}
			if p.Rules() != rules || p.Pits() != 6 || seeds != 48 || p.Store(mancala.A)+p.Store(mancala.B) != 0 || p.Turn() != mancala.A {
				t.Errorf("%v %v is not a start of 48 seeds on 6 pits", rules, p)
			}
			if seen[p] {
				t.Errorf("%v lists %v twice", rules, p)
			}
			seen[p] = true
		}
	}
}
