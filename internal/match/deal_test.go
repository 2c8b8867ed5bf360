package match_test

import (
	"slices"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

// afterTurn lists where each turn of the side to move can end.
func afterTurn(p mancala.Position) (ends []mancala.Position) {
	for _, pit := range p.Legal() {
		if next, _, _ := p.Play(pit); !next.Over() && next.Turn() == p.Turn() {
			ends = append(ends, afterTurn(next)...)
		} else {
			ends = append(ends, next)
		}
	}
	return ends
}

// canStore reports whether the side to move can have over so many seeds in store by the end of its turn.
func canStore(p mancala.Position, seeds int) bool {
	return slices.ContainsFunc(p.Legal(), func(pit int) bool {
		next, _, _ := p.Play(pit)
		return next.Store(p.Turn()) > seeds || !next.Over() && next.Turn() == p.Turn() && canStore(next, seeds)
	})
}

func TestARandomStartHasLikeUnevenRowsAndNoWinInOneTurn(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		setup := match.Usual(rules)
		standard := mt.Must(setup.Position())
		setup.Default = match.RandomStart
		if !rules.SowsStore() {
			mt.Same(t, "a default", mt.Must(setup.Position()).String(), standard.String())
			setup.Start = match.RandomStart
			_, err := setup.Position()
			mt.Same(t, "a choice", err, error(match.ErrRandomRules))
			continue
		}
		for range 10 {
			p, half := mt.Must(setup.Position()), setup.Pits*setup.Seeds
			if match.KindOf(p) != match.RandomStart || len(p.Legal()) != setup.Pits || match.SeedsPerPit(p) != setup.Seeds || (match.Terms{Start: p}).Unrated() != match.Dealt {
				t.Fatalf("%v dealt %v", rules, p)
			}
			if rules.Rated() {
				continue
			}
			if canStore(p, half) || !slices.ContainsFunc(afterTurn(p), func(reply mancala.Position) bool { return !canStore(reply, half) }) {
				t.Fatalf("in %v a player can win in their first turn from %v", rules, p)
			}
		}
	}
}

func TestNoFairStartPassesForARandomOne(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		for _, p := range mancala.FairStarts(rules) {
			mt.Same(t, p.String(), match.KindOf(p), match.FairStart)
		}
	}
}
