package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
)

func TestLeaderboardPagesListEveryoneOnceInColumns(t *testing.T) {
	var ladder []standings.Row
	for i := range 110 {
		s := standings.Standing{Tally: standings.Tally{Wins: i * i, Losses: 110 - i, Draws: i % 3}}
		if s.Rating.Value = float64(1995 - 17*i); i%2 == 1 {
			s.Tally = standings.Tally{Wins: 5, Losses: i % 5}
		}
		ladder = append(ladder, standings.Row{User: mt.Ann + match.UserID(i), Rank: i + 1, Standing: s})
	}
	const lastPage = 10
	for page := 0; page <= lastPage; page++ {
		first := page * playersPerPage
		msg := leaderboardMessage(standings.Overall, page, ladder[first:min(first+playersPerPage+1, len(ladder))])
		sendable(t, msg)
		lines := strings.Split(msg.Embeds[0].Description, "\n")
		mt.Same(t, "lines", len(lines), playersPerPage)

		columns := map[[3]int]bool{}
		for i, line := range lines {
			n, figures := first+i, strings.Split(line, "`")[1]
			want := []string{fmt.Sprint(n+1, "."), fmt.Sprint(1995-17*n, strings.Repeat("?", n%2)), fmt.Sprintf("%d-%d-%d", ladder[n].Tally.Wins, ladder[n].Tally.Losses, ladder[n].Tally.Draws)}
			mt.Same(t, "figures", strings.Fields(figures), want)
			mt.Same(t, "ends with the player", strings.HasSuffix(line, " "+view.Mention(ladder[n].User)), true)
			columns[[3]int{strings.Index(figures, "."), strings.LastIndex(figures, want[2]), len(figures)}] = true
		}
		if len(columns) != 1 {
			t.Errorf("crooked columns:\n%s", msg.Embeds[0].Description)
		}

		pager := buttonsOf(msg)
		mt.Same(t, "targets", []string{pager[0].CustomID, pager[1].CustomID}, []string{fmt.Sprint("top:all:", max(0, page-1)), fmt.Sprint("top:all:", page+1)})
		mt.Same(t, "disabled", []bool{pager[0].Disabled, pager[1].Disabled}, []bool{page == 0, page == lastPage})
	}
	mt.Same(t, "buttons on the only page", len(buttonsOf(leaderboardMessage(standings.Overall, 0, ladder[:playersPerPage]))), 1)
	mt.Same(t, "the way back from an empty page", buttonsOf(leaderboardMessage(standings.Overall, 3, nil))[0].Disabled, false)
}

func TestTheFullestTablesCanBeSent(t *testing.T) {
	name := strings.Repeat("*", 32)
	var table []standings.Row
	for range finalLines {
		table = append(table, standings.Row{User: mt.Ann, Name: name, Rank: 1, Standing: standings.Standing{Tally: standings.Tally{Wins: 9999, Losses: 9999, Draws: 999}}})
	}
	sendable(t, view.Embedded(ladderEmbed("Final standings", table, "")))
	racers := slices.Repeat([]monthly.Racer{{User: mt.Ann, Name: name, Rank: 1, Points: 100}}, playersPerPage+1)
	titles := slices.Repeat([]monthly.Title{{Month: 202609, Champions: racers[:3], Others: true}}, 6)
	text := sendable(t, monthMessage(standings.Overall, 1, monthly.Race{Month: 202610, Racers: racers, Titles: titles}))
	mt.Same(t, "champions", strings.Count(text, "👑"), 18)
	mt.Same(t, "says that counting goes on", strings.Contains(text, "still being counted"), true)
}
