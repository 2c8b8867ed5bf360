package match_test

import (
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

func TestForgettingLeavesTheOpponentsResult(t *testing.T) {
	rated, _ := standings.Settle(finished, mt.Newcomers(finished))
	m := rated.Forget(mt.Ann, later)
	mt.Same(t, "seats", m.Seats, [2]match.Seat{{User: match.Forgotten}, rated.Seats[mancala.B]})
	mt.Same(t, "result", m.Result, rated.Result)
	mt.Same(t, "for an onlooker", rated.Forget(mt.Cy, later), rated)
	mt.Same(t, "spent with a player left", m.Spent(later.Add(1000*day)), false)
}

func TestAMatchOfNoUseIsSpentAfterADay(t *testing.T) {
	for name, m := range map[string]match.Match{
		"declined":             mt.Must(named.Decline(mt.Bob, mt.Now)),
		"challenger forgotten": open.Forget(mt.Ann, mt.Now),
		"invited forgotten":    named.Forget(mt.Bob, mt.Now),
		"both forgotten":       finished.Forget(mt.Ann, mt.Now).Forget(mt.Bob, mt.Now),
	} {
		mt.Same(t, name, m.Validate(), nil)
		mt.Same(t, name, []bool{m.Spent(mt.Now.Add(day - time.Millisecond)), m.Spent(mt.Now.Add(day))}, []bool{false, true})
	}
}
