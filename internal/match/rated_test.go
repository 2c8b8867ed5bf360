package match_test

import (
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
