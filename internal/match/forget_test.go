package match_test

import (
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestOnlyADaysOwnChallengesCountAsPestering(t *testing.T) {
	for name, c := range map[string]struct {
		next, earlier match.Match
		count         int
		want          bool
	}{
		"the tenth to one":    {named, named, 9, false},
		"the eleventh to one": {named, named, 10, true},
		"the thirtieth":       {open, open, 29, false},
		"the thirty-first":    {named, mt.Setup{B: mt.Cy}.Challenged(), 30, true},
		"those received":      {named, mt.Setup{A: mt.Bob, B: mt.Ann}.Challenged(), 30, false},
		"a day later":         {mt.Setup{At: mt.Now.Add(day)}.Challenged(), named.ShownIn(7), 30, false},
		"a minute later":      {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), named.ShownIn(7), 10, true},
		"cards that got lost": {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), named, 30, false},
	} {
		mt.Same(t, name, c.next.Pesters(slices.Repeat([]match.Match{c.earlier}, c.count)), c.want)
	}
}

func TestForgettingLeavesTheOpponentsResult(t *testing.T) {
	rated, _ := finished.Settle(mt.Newcomers(finished))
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
