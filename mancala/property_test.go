package mancala

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRandomGamesEndAndKeepEveryPromise(t *testing.T) {
	const games, longest = 150, 2000
	for _, rules := range AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(rules)))
			for range games {
				pits, seeds := MinPits+random.IntN(MaxPits-MinPits+1), MinSeeds+random.IntN(MaxSeeds)
				if fixedPits, fixedSeeds, only := rules.Board(); only {
					pits, seeds = fixedPits, fixedSeeds
				}
				g := NewGame(must(Start(rules, pits, seeds)))
				seen := map[Position]bool{}
				for p := g.Position(); !p.Over(); p = g.Position() {
					if seen[p] || g.Len() > longest {
						t.Fatalf("%v does not end: %s", g.Start(), g.Moves())
					}
					seen[p] = true
					legal := p.Legal()
					next, m, err := g.Play(legal[random.IntN(len(legal))])
					if err != nil {
						t.Fatalf("%v: %v", p, err)
					}
					if fault := audit(p, next.Position(), m); fault != "" {
						t.Fatalf("%v to %v by %+v: %s", p, next.Position(), m, fault)
					}
					g = next
				}
				again := must(NewGame(g.Start()).Replay(g.Moves()))
				if again.Position() != g.Position() || !slices.Equal(again.History(), g.History()) {
					t.Fatalf("%v replays %s differently", g.Start(), g.Moves())
				}
			}
		})
	}
}

// audit returns the first promise that a move breaks, or "".
func audit(before, after Position, m Move) string {
	us, them := m.Side, m.Side.Other()
	total := func(p Position) int { return p.inRow(A) + p.inRow(B) + p.Store(A) + p.Store(B) }
	parsed, err := Parse(after.Rules(), after.String())
	switch {
	case total(before) != total(after):
		return "seeds are not conserved"
	case err != nil || parsed != after:
		return "the notation does not round-trip"
	case us != before.Turn() || m.Seeds != before.Seeds(us, m.Pit):
		return "the wrong seeds were lifted"
	case after.Store(us)-before.Store(us) != m.Stored+m.Captured+m.Swept[us]:
		return "the mover's gain is misreported"
	case after.Store(them)-before.Store(them) != m.Given+m.Swept[them]:
		return "the opponent's gain is misreported"
	case (m.Captured > 0) != (len(m.CapturedFrom()) > 0):
		return "a capture and its pits disagree"
	case slices.ContainsFunc(m.CapturedFrom(), func(pit int) bool { return after.Seeds(them, pit) > 0 }):
		return "a captured pit holds seeds"
	case after.Over() != (m.End != NotEnded):
		return "the end is misreported"
	case m.ExtraTurn != (!after.Over() && after.Turn() == us):
		return "the extra turn is misreported"
	case !after.Over() && m.Captured == 0 && m.Last.Pit > 0 && m.Last.Pit != after.Tuzdyk(m.Last.Side) && after.Seeds(m.Last.Side, m.Last.Pit) == 0:
		return "the last seed is not where it is reported"
	}
	return ""
}
