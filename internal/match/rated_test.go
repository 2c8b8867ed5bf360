package match_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestOnlyFairGamesThatBothWantRatedAreRated(t *testing.T) {
	board := func(rules mancala.Rules, pits, seeds int) match.Match {
		return mt.Setup{Start: mt.Must(mancala.Start(rules, pits, seeds))}.Challenged()
	}
	after := func(games int, ago time.Duration, rated bool) []match.Meeting {
		return slices.Repeat([]match.Meeting{{Ended: mt.Now.Add(-ago), Outcome: match.Win, Rated: rated}}, games)
	}
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		m    match.Match
		want match.Unrated
	}{
		"the smallest board":      {board(mancala.Kalah, 6, 3), ""},
		"oware":                   {board(mancala.Oware, 6, 4), ""},
		"simple":                  {board(mancala.Simple, 8, 8), ""},
		"too few pits":            {board(mancala.Classic, 5, 8), match.SmallBoard},
		"too few seeds":           {board(mancala.Classic, 8, 2), match.SmallBoard},
		"avalanche":               {board(mancala.Avalanche, 6, 4), match.Unbalanced},
		"the challenger opts out": {mt.Setup{Casual: true}.Challenged(), match.OptedOut},
		"the opponent opts out":   {playing.Casual(), match.OptedOut},
		"the tenth game":          {playing.Limited(after(9, 0, true), mt.Now), ""},
		"the eleventh":            {playing.Limited(after(10, day-time.Millisecond, true), mt.Now), match.DailyLimit},
		"the next day":            {playing.Limited(after(10, day, true), mt.Now), ""},
		"after unrated games":     {playing.Limited(after(10, 0, false), mt.Now), ""},
		"the first reason stands": {board(mancala.Classic, 3, 3).Casual().Limited(after(10, 0, true), mt.Now), match.SmallBoard},
	} {
		mt.Same(t, name, c.m.Unrated, c.want)
	}
}

func settled(records [2]match.Player, games ...match.Match) [2]match.Player {
	for _, m := range games {
		_, records = m.Settle(records)
	}
	return records
}

func TestAResultMovesTheOverallLadderAndItsOwn(t *testing.T) {
	m, first := finished.Settle(mt.Newcomers(finished))
	mt.Same(t, "winner", m.Seats[mancala.A].Rating, match.RatingChange{Before: 1500, After: 1662})
	mt.Same(t, "loser", m.Seats[mancala.B].Rating, match.RatingChange{Before: 1500, After: 1338})

	kept := maps.Clone(first[mancala.A].Ladders)
	m, second := mt.Setup{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}.WonBy(mancala.B).Settle(first)
	ann := second[mancala.A].Ladders
	mt.Same(t, "the record that was read", first[mancala.A].Ladders, kept)
	mt.Same(t, "classic", ann["classic"], kept[match.Overall])
	mt.Same(t, "kalah", ann["kalah"], first[mancala.B].Ladders["classic"])
	mt.Same(t, "overall tally", ann[match.Overall].Tally, match.Tally{Wins: 1, Losses: 1})
	mt.Same(t, "overall change", m.Seats[mancala.A].Rating, match.RatingChange{Before: 1662, After: ann[match.Overall].Points()})
	if got := ann[match.Overall].Points(); got >= 1500 {
		t.Errorf("an upset left the favourite at %d", got)
	}
	mt.Same(t, "after a draw of equals", settled(mt.Newcomers(m), mt.Setup{}.Drawn())[mancala.A].Ladders[match.Overall].Points(), 1500)
}

func TestARatingMovesFurtherAfterALongAbsence(t *testing.T) {
	records := settled(mt.Newcomers(finished), slices.Repeat([]match.Match{mt.Setup{}.Drawn()}, 20)...)
	points := func(at time.Time) int {
		return settled(records, mt.Setup{At: at}.WonBy(mancala.A))[mancala.A].Ladders[match.Overall].Points()
	}
	if soon, late := points(later), points(mt.Now.AddDate(1, 0, 0)); late <= soon {
		t.Errorf("a win gives %d at once and %d a year on", soon, late)
	}
	mt.Same(t, "with the clock set back", points(mt.Now.AddDate(-1, 0, 0)), points(later))
}

func TestUnratedGamesCountOnlyForTalliesAndStreaks(t *testing.T) {
	casual := mt.Setup{Casual: true}
	win, loss := casual.WonBy(mancala.A), casual.WonBy(mancala.B)
	mt.Same(t, "records", settled(mt.Newcomers(win), win, win, win, loss, casual.Drawn(), loss, win, casual.Drawn(), win, win), [2]match.Player{
		{Guild: mt.Guild, User: mt.Ann, Tally: match.Tally{Wins: 6, Losses: 2, Draws: 2}, Streak: 2, BestStreak: 3},
		{Guild: mt.Guild, User: mt.Bob, Tally: match.Tally{Wins: 2, Losses: 6, Draws: 2}, BestStreak: 1},
	})
}

func TestAGameWithNoResultLeavesTheRecordsAlone(t *testing.T) {
	records := settled(mt.Newcomers(finished), finished)
	mt.Same(t, "records", settled(records, mt.Must(playing.Resign(mt.Bob, later))), records)
}
