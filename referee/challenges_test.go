package referee

import (
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestOnlyADaysOwnChallengesCountAsPestering(t *testing.T) {
	const day = 24 * time.Hour
	named, open := mt.Setup{}.Challenged(), mt.Setup{Open: true}.Challenged()
	posted := named
	posted.Display.Message = 7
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
		"a day later":         {mt.Setup{At: mt.Now.Add(day)}.Challenged(), posted, 30, false},
		"a minute later":      {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), posted, 10, true},
		"cards that got lost": {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), named, 30, false},
	} {
		mt.Same(t, name, pesters(c.next, slices.Repeat([]match.Match{c.earlier}, c.count)), c.want)
	}
}

func TestARematchSwapsSidesAndKeepsTheTerms(t *testing.T) {
	start := mt.Must(mancala.Start(mancala.Kalah, 7, 5))
	for _, casual := range []bool{false, true} {
		terms := mt.Must(match.Match.RematchTerms(mt.Setup{Start: start, Casual: casual}.WonBy(mancala.A), mt.Ann))
		m := mt.Must(match.Challenge(match.Act{User: mt.Ann}, terms, mt.Now))
		mt.Same(t, "seats", m.People(), []match.UserID{mt.Bob, mt.Ann})
		mt.Same(t, "invited", m.Invited(), mt.Bob)
		mt.Same(t, "same start", m.Position() == start, true)
		mt.Same(t, "rated", m.Rated(), !casual)
	}
	_, err := match.Match.RematchTerms(mt.Setup{}.WonBy(mancala.A), mt.Cy)
	mt.Same[error](t, "for an onlooker", err, match.ErrNotPlayer)
	_, err = match.Match.RematchTerms(mt.Setup{}.Playing("11"), mt.Ann)
	mt.Same[error](t, "before the end", err, match.ErrUnfinished)
}
