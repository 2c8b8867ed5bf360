package match

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mancalabot/mancala"
)

const (
	// maxDeals is how many deals are tried for a random start. About one in 25 will do in the hardest rule set.
	maxDeals = 600
	// maxScreened limits the moves looked at to screen one deal. A deal that needs more is passed over.
	maxScreened = 3000
)

// deal returns a random start with the size and rules of a standard one: two like rows, uneven, with no empty pit.
func deal(standard mancala.Position) (mancala.Position, error) {
	rules, seeds := standard.Rules(), SeedsPerPit(standard)
	if !rules.SowsStore() {
		return standard, ErrRandomRules
	}
	for range maxDeals {
		row := slices.Repeat([]int{seeds}, standard.Pits())
		for range len(row) * seeds * seeds {
			if from, to := rand.IntN(len(row)), rand.IntN(len(row)); row[from] > 1 && row[to] < 2*seeds {
				row[from]--
				row[to]++
			}
		}
		pits := strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ",")
		p, err := mancala.Parse(rules, pits+"/0/"+pits+"/0 a")
		if err != nil {
			return standard, err
		}
		if p != standard && (rules.Rated() || even(p)) {
			return p, nil
		}
	}
	return standard, ErrRandomSize
}

// even screens a start for rules in which one turn can go on and on. The first turn must not be able to store over a
// quarter of the seeds, and the first player must have one after which the second cannot store a majority.
func even(start mancala.Position) bool {
	half, budget := start.Pits()*SeedsPerPit(start), maxScreened
	var replies []mancala.Position
	if !everyTurn(start, &budget, func(p mancala.Position) bool {
		replies = append(replies, p)
		return 2*p.Store(mancala.A) <= half && !p.Over()
	}) {
		return false
	}
	return slices.ContainsFunc(replies, func(reply mancala.Position) bool {
		return everyTurn(reply, &budget, func(p mancala.Position) bool { return p.Store(mancala.B) <= half })
	})
}

// everyTurn reports whether the end of each turn that the side to move can play is as wanted. It reports false if the
// budget of moves runs out.
func everyTurn(p mancala.Position, budget *int, wanted func(mancala.Position) bool) bool {
	for _, pit := range p.Legal() {
		next, _, _ := p.Play(pit)
		*budget--
		switch goesOn := !next.Over() && next.Turn() == p.Turn(); {
		case *budget < 0, goesOn && !everyTurn(next, budget, wanted), !goesOn && !wanted(next):
			return false
		}
	}
	return true
}
