package standings_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

var finished = mt.Setup{}.WonBy(mancala.A)

var later = mt.Now.Add(time.Minute)

func settled(records [2]standings.Player, games ...match.Match) [2]standings.Player {
	for _, m := range games {
		_, records = standings.Settle(m, records)
	}
	return records
}

func TestAResultMovesTheOverallLadderAndItsOwn(t *testing.T) {
	m, first := standings.Settle(finished, mt.Newcomers(finished))
	mt.Same(t, "winner", m.Seats[mancala.A].Rating, match.RatingChange{Before: 1500, After: 1662})
	mt.Same(t, "loser", m.Seats[mancala.B].Rating, match.RatingChange{Before: 1500, After: 1338})

	kept := maps.Clone(first[mancala.A].Ladders)
	m, second := standings.Settle(mt.Setup{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}.WonBy(mancala.B), first)
	ann := second[mancala.A].Ladders
	mt.Same(t, "the record that was read", first[mancala.A].Ladders, kept)
	mt.Same(t, "classic", ann["classic"], kept[standings.Overall])
	mt.Same(t, "kalah", ann["kalah"], first[mancala.B].Ladders["classic"])
	mt.Same(t, "overall tally", ann[standings.Overall].Tally, standings.Tally{Wins: 1, Losses: 1})
	mt.Same(t, "overall change", m.Seats[mancala.A].Rating, match.RatingChange{Before: 1662, After: ann[standings.Overall].Points()})
	if got := ann[standings.Overall].Points(); got >= 1500 {
		t.Errorf("an upset left the favourite at %d", got)
	}
	mt.Same(t, "after a draw of equals", settled(mt.Newcomers(m), mt.Setup{}.Drawn())[mancala.A].Ladders[standings.Overall].Points(), 1500)
}

func TestARatingMovesFurtherAfterALongAbsence(t *testing.T) {
	records := settled(mt.Newcomers(finished), slices.Repeat([]match.Match{mt.Setup{}.Drawn()}, 20)...)
	points := func(at time.Time) int {
		return settled(records, mt.Setup{At: at}.WonBy(mancala.A))[mancala.A].Ladders[standings.Overall].Points()
	}
	if soon, late := points(later), points(mt.Now.AddDate(1, 0, 0)); late <= soon {
		t.Errorf("a win gives %d at once and %d a year on", soon, late)
	}
	mt.Same(t, "with the clock set back", points(mt.Now.AddDate(-1, 0, 0)), points(later))
}

func TestUnratedGamesCountOnlyForTalliesAndStreaks(t *testing.T) {
	casual := mt.Setup{Casual: true}
	win, loss := casual.WonBy(mancala.A), casual.WonBy(mancala.B)
	mt.Same(t, "records", settled(mt.Newcomers(win), win, win, win, loss, casual.Drawn(), loss, win, casual.Drawn(), win, win), [2]standings.Player{
		{Guild: mt.Guild, User: mt.Ann, Tally: standings.Tally{Wins: 6, Losses: 2, Draws: 2}, Streak: 2, BestStreak: 3},
		{Guild: mt.Guild, User: mt.Bob, Tally: standings.Tally{Wins: 2, Losses: 6, Draws: 2}, BestStreak: 1},
	})
}

func TestAGameWithNoResultLeavesTheRecordsAlone(t *testing.T) {
	records := settled(mt.Newcomers(finished), finished)
	mt.Same(t, "records", settled(records, mt.Must(mt.Setup{}.Playing("11").Resign(mt.Bob, later))), records)
}
